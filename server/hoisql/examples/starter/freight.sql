CREATE TABLE Warehouses (WarehouseId INTEGER PRIMARY KEY, WarehouseName TEXT, City TEXT, Country TEXT, Capacity INTEGER);
CREATE TABLE Drivers (DriverId INTEGER PRIMARY KEY, DriverName TEXT, Age INTEGER, LicenseClass TEXT, Rating REAL);
CREATE TABLE Trucks (TruckId INTEGER PRIMARY KEY, Plate TEXT, Brand TEXT, BuildYear INTEGER, MaxLoad REAL, Mileage INTEGER);
CREATE TABLE Shipments (ShipmentId INTEGER PRIMARY KEY, OriginId INTEGER REFERENCES Warehouses (WarehouseId), DestinationId INTEGER REFERENCES Warehouses (WarehouseId), DriverId INTEGER REFERENCES Drivers (DriverId), TruckId INTEGER REFERENCES Trucks (TruckId), ShipDate DATE, Weight REAL, Distance REAL, Fee REAL, Status TEXT);

-- vi: Đội xe có bao nhiêu chiếc xe tải?
-- en: How many trucks are in the fleet?
SELECT COUNT(*) FROM Trucks;

-- vi: Cho biết tên, thành phố và quốc gia của mỗi kho.
-- en: Give the name, city and country of each warehouse.
SELECT WarehouseName, City, Country FROM Warehouses;

-- vi: Xe biển số 51C-204 là của hãng nào, sản xuất năm nào?
-- en: What are the brand and build year of the truck with plate 51C-204?
SELECT Brand, BuildYear FROM Trucks WHERE Plate = '51C-204';

-- vi: số lô hàng bị chậm
-- en: number of delayed shipments
SELECT COUNT(*) FROM Shipments WHERE Status = 'Delayed';

-- vi: Những tài xế nào được đánh giá trên 4,5?
-- en: Which drivers are rated above 4.5?
SELECT DriverName FROM Drivers WHERE Rating > 4.5;

-- vi: Tìm biển số các xe Volvo sản xuất trước năm 2018.
-- en: Find the plates of the Volvo trucks built before 2018.
SELECT Plate FROM Trucks WHERE Brand = 'Volvo' AND BuildYear < 2018;

-- vi: Tên và tuổi của các tài xế 32 hoặc 33 tuổi
-- en: Names and ages of the drivers aged either 32 or 33
SELECT DriverName, Age FROM Drivers WHERE Age = 32 OR Age = 33;

-- vi: Mã các lô hàng chưa được giao, nặng từ 500 đến 1000
-- en: Ids of the shipments that are not delivered and weigh between 500 and 1000
SELECT ShipmentId FROM Shipments WHERE Status != 'Delivered' AND Weight BETWEEN 500 AND 1000;

-- vi: Kho nào có tên bắt đầu bằng "North"?
-- en: Which warehouse names start with "North"?
SELECT WarehouseName FROM Warehouses WHERE WarehouseName LIKE 'North%';

-- vi: Liệt kê các hãng xe khác nhau theo thứ tự chữ cái.
-- en: List the distinct truck brands alphabetically.
SELECT DISTINCT Brand FROM Trucks ORDER BY Brand;

-- vi: Tổng sức chứa của các kho ở Thái Lan là bao nhiêu?
-- en: What is the total capacity of the warehouses in Thailand?
SELECT SUM(Capacity) FROM Warehouses WHERE Country = 'Thailand';

-- vi: Tìm quãng đường trung bình và cước phí trung bình của các lô hàng.
-- en: Find the average distance and the average fee of the shipments.
SELECT AVG(Distance), AVG(Fee) FROM Shipments;

-- vi: Liệt kê mọi thông tin về tài xế, người lớn tuổi xếp trước.
-- en: List all the information about the drivers, oldest first.
SELECT * FROM Drivers ORDER BY Age DESC;

-- vi: Xe chạy nhiều cây số nhất là của hãng nào?
-- en: What brand is the truck with the highest mileage?
SELECT Brand FROM Trucks ORDER BY Mileage DESC LIMIT 1;

-- vi: Tên và thành phố của kho có sức chứa nhỏ nhất
-- en: Name and city of the warehouse with the smallest capacity
SELECT WarehouseName, City FROM Warehouses ORDER BY Capacity LIMIT 1;

-- vi: Mỗi hạng bằng lái có bao nhiêu tài xế?
-- en: What is the number of drivers in each license class?
SELECT LicenseClass, COUNT(*) FROM Drivers GROUP BY LicenseClass;

-- vi: Tải trọng lớn nhất của từng hãng xe là bao nhiêu?
-- en: What is the greatest maximum load for each brand?
SELECT Brand, MAX(MaxLoad) FROM Trucks GROUP BY Brand;

-- vi: Cho biết hãng xe phổ biến nhất.
-- en: Return the most common truck brand.
SELECT Brand FROM Trucks GROUP BY Brand ORDER BY COUNT(*) DESC LIMIT 1;

-- vi: Nước nào có từ 3 kho trở lên? Cho biết tên nước và số kho.
-- en: Which countries have 3 or more warehouses? Give the country and the count.
SELECT Country, COUNT(*) FROM Warehouses GROUP BY Country HAVING COUNT(*) >= 3;

-- vi: Có bao nhiêu lô hàng xuất phát từ Bangkok?
-- en: How many shipments left from Bangkok?
SELECT COUNT(*) FROM Shipments s JOIN Warehouses w ON s.OriginId = w.WarehouseId WHERE w.City = 'Bangkok';

-- vi: Cho biết mã và ngày gửi của các lô hàng đến kho Central Hub.
-- en: Show the ids and ship dates of the shipments going to Central Hub.
SELECT s.ShipmentId, s.ShipDate FROM Shipments s JOIN Warehouses w ON s.DestinationId = w.WarehouseId WHERE w.WarehouseName = 'Central Hub';

-- vi: Tài xế nào đã từng lái xe Hino?
-- en: Which drivers have driven a Hino truck?
SELECT DISTINCT d.DriverName FROM Drivers d JOIN Shipments s ON s.DriverId = d.DriverId JOIN Trucks t ON s.TruckId = t.TruckId WHERE t.Brand = 'Hino';

-- vi: Mỗi tài xế đã chạy tổng quãng đường bao nhiêu?
-- en: How far has each driver driven in total?
SELECT d.DriverName, SUM(s.Distance) FROM Drivers d JOIN Shipments s ON s.DriverId = d.DriverId GROUP BY d.DriverId, d.DriverName;

-- vi: Tài xế nào có nhiều lô hàng bị chậm nhất?
-- en: Which driver has the most delayed shipments?
SELECT d.DriverName FROM Drivers d JOIN Shipments s ON s.DriverId = d.DriverId WHERE s.Status = 'Delayed' GROUP BY d.DriverId, d.DriverName ORDER BY COUNT(*) DESC LIMIT 1;

-- vi: Biển số của chiếc xe đã chở lô hàng nặng nhất là gì?
-- en: What is the plate of the truck that carried the heaviest shipment?
SELECT t.Plate FROM Trucks t JOIN Shipments s ON s.TruckId = t.TruckId ORDER BY s.Weight DESC LIMIT 1;

-- vi: Biển số và hãng của những xe chưa được dùng cho lô hàng nào
-- en: Plates and brands of the trucks that were not used for any shipment
SELECT Plate, Brand FROM Trucks WHERE TruckId NOT IN (SELECT TruckId FROM Shipments);

-- vi: Có bao nhiêu tài xế trẻ hơn tuổi trung bình?
-- en: Count the drivers who are younger than the average.
SELECT COUNT(*) FROM Drivers WHERE Age < (SELECT AVG(Age) FROM Drivers);

-- vi: Có bao nhiêu lô hàng đi từ Hanoi đến Vientiane?
-- en: How many shipments went from Hanoi to Vientiane?
SELECT COUNT(*) FROM Shipments s JOIN Warehouses o ON s.OriginId = o.WarehouseId JOIN Warehouses d ON s.DestinationId = d.WarehouseId WHERE o.City = 'Hanoi' AND d.City = 'Vientiane';

-- vi: Ba tuyến đông nhất: thành phố đi, thành phố đến và số lô hàng
-- en: The three busiest routes: origin city, destination city and number of shipments
SELECT o.City, d.City, COUNT(*) FROM Shipments s JOIN Warehouses o ON s.OriginId = o.WarehouseId JOIN Warehouses d ON s.DestinationId = d.WarehouseId
GROUP BY o.City, d.City ORDER BY COUNT(*) DESC LIMIT 3;

-- vi: Lô hàng nào nặng quá tải trọng của xe chở nó?
-- en: Which shipments were heavier than their truck's maximum load?
SELECT s.ShipmentId FROM Shipments s JOIN Trucks t ON s.TruckId = t.TruckId WHERE s.Weight > t.MaxLoad;

-- vi: Kho nào chưa từng gửi hay nhận lô hàng nào?
-- en: Which warehouses have neither sent nor received a shipment?
SELECT WarehouseName FROM Warehouses WHERE WarehouseId NOT IN (SELECT OriginId FROM Shipments UNION SELECT DestinationId FROM Shipments);

-- vi: Hãng nào có xe sản xuất năm 2015 và cũng có xe sản xuất năm 2022?
-- en: Which brands have a truck built in 2015 and also one built in 2022?
SELECT Brand FROM Trucks WHERE BuildYear = 2015 INTERSECT SELECT Brand FROM Trucks WHERE BuildYear = 2022;

-- vi: Cho biết tên các tài xế chưa bao giờ giao hàng chậm.
-- en: Name the drivers who have never had a delayed shipment.
SELECT DriverName FROM Drivers EXCEPT SELECT d.DriverName FROM Drivers d JOIN Shipments s ON s.DriverId = d.DriverId WHERE s.Status = 'Delayed';

-- vi: tổng cước phí theo năm
-- en: total fees by year
SELECT STRFTIME('%Y', ShipDate) AS ShipYear, SUM(Fee) FROM Shipments GROUP BY STRFTIME('%Y', ShipDate) ORDER BY ShipYear;

-- vi: So sánh số lô hàng của năm 2025 và năm 2026.
-- en: Compare the number of shipments in 2025 and in 2026.
SELECT STRFTIME('%Y', ShipDate) AS ShipYear, COUNT(*) FROM Shipments WHERE ShipDate >= '2025-01-01' AND ShipDate < '2027-01-01' GROUP BY STRFTIME('%Y', ShipDate);

-- vi: Ngày nào gửi đi tổng khối lượng lớn nhất?
-- en: On which day was the most weight shipped?
SELECT ShipDate FROM Shipments GROUP BY ShipDate ORDER BY SUM(Weight) DESC LIMIT 1;

-- vi: Cước phí trên mỗi km của các lô hàng đã giao, tính chung, là bao nhiêu?
-- en: What is the overall fee per kilometre of the delivered shipments?
SELECT SUM(Fee) / SUM(Distance) FROM Shipments WHERE Status = 'Delivered';

-- vi: Tỉ trọng phần trăm của từng trạng thái lô hàng, làm tròn hai chữ số
-- en: Percentage of shipments in each status, rounded to two decimals
SELECT Status, ROUND(100.0 * COUNT(*) / SUM(COUNT(*)) OVER (), 2) FROM Shipments GROUP BY Status;

-- vi: Xếp hạng tài xế theo tổng cước phí: tên, tổng cước và thứ hạng.
-- en: Rank the drivers by total fees: name, total and rank.
SELECT d.DriverName, SUM(s.Fee), RANK() OVER (ORDER BY SUM(s.Fee) DESC) FROM Drivers d JOIN Shipments s ON s.DriverId = d.DriverId GROUP BY d.DriverId, d.DriverName;

-- vi: Mã những tài xế chở nhiều lô hàng hơn mức trung bình của một tài xế
-- en: Ids of the drivers who carried more shipments than the average driver
WITH Loads AS (SELECT DriverId, COUNT(*) AS Trips FROM Shipments GROUP BY DriverId)
SELECT DriverId FROM Loads WHERE Trips > (SELECT AVG(Trips) FROM Loads);

-- vi: Với mỗi lô hàng của xe số 4, cho biết ngày gửi và ngày gửi của lô kế tiếp.
-- en: For each shipment of truck 4, show its date and the date of the next one.
SELECT ShipDate, LEAD(ShipDate) OVER (ORDER BY ShipDate) AS NextDate FROM Shipments WHERE TruckId = 4;

-- vi: Trong các xe đời cũ nhất, số cây số lớn nhất là bao nhiêu?
-- en: Among the trucks of the earliest build year, what is the highest mileage?
SELECT MAX(Mileage) FROM Trucks WHERE BuildYear = (SELECT MIN(BuildYear) FROM Trucks);

-- vi: Tên của 3 tài xế được đánh giá cao nhất
-- en: Names of the 3 best-rated drivers
SELECT DriverName FROM Drivers ORDER BY Rating DESC LIMIT 3;

-- vi: Có mấy hãng xe khác nhau trong số các xe sản xuất sau năm 2020?
-- en: How many different brands are there among the trucks built after 2020?
SELECT COUNT(DISTINCT Brand) FROM Trucks WHERE BuildYear > 2020;
