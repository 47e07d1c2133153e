CREATE TABLE tinh_thanh (id INTEGER PRIMARY KEY, ten_tinh TEXT, vung TEXT, dan_so INTEGER, dien_tich REAL);
CREATE TABLE trang_trai (id INTEGER PRIMARY KEY, ten_trang_trai TEXT, chu_trai TEXT, so_lao_dong INTEGER, chung_nhan TEXT, tinh_thanh_id INTEGER REFERENCES tinh_thanh (id));
CREATE TABLE cay_trong (id INTEGER PRIMARY KEY, ten_cay TEXT, nhom TEXT, so_ngay_sinh_truong INTEGER, mo_ta TEXT);
CREATE TABLE thu_hoach (id INTEGER PRIMARY KEY, trang_trai_id INTEGER REFERENCES trang_trai (id), cay_trong_id INTEGER REFERENCES cay_trong (id), nam INTEGER, mua_vu TEXT, san_luong REAL, gia_ban INTEGER);

-- vi: Cho biết số lượng trang trại.
-- en: Return the number of farms.
SELECT COUNT(*) FROM trang_trai;

-- vi: Hiển thị tên và mô tả của các loại cây trồng.
-- en: Display the names and descriptions of the crops.
SELECT ten_cay, mo_ta FROM cay_trong;

-- vi: Dân số và diện tích của Gia Lai là bao nhiêu?
-- en: What are the population and area of Gia Lai?
SELECT dan_so, dien_tich FROM tinh_thanh WHERE ten_tinh = 'Gia Lai';

-- vi: Sơn La thuộc vùng nào?
-- en: What region is Son La in?
SELECT vung FROM tinh_thanh WHERE ten_tinh = 'Sơn La';

-- vi: trang trại đạt chuẩn VietGAP
-- en: farms certified VietGAP
SELECT ten_trang_trai FROM trang_trai WHERE chung_nhan = 'VietGAP';

-- vi: Tỉnh nào ở Tây Nguyên có trên 2 triệu dân?
-- en: Which provinces in the Tây Nguyên region have over 2 million people?
SELECT ten_tinh FROM tinh_thanh WHERE vung = 'Tây Nguyên' AND dan_so > 2000000;

-- vi: Tìm những cây thuộc nhóm rau hoặc lương thực và sinh trưởng dưới 90 ngày.
-- en: Find the crops in the "Rau" or "Lương thực" group that grow in under 90 days.
SELECT ten_cay FROM cay_trong WHERE nhom IN ('Rau', 'Lương thực') AND so_ngay_sinh_truong < 90;

-- vi: Cây nào có phần mô tả nhắc đến "chịu hạn"? Cho biết tên và nhóm.
-- en: Which crops mention "chịu hạn" in their description? Give the name and group.
SELECT ten_cay, nhom FROM cay_trong WHERE mo_ta LIKE '%chịu hạn%';

-- vi: Có bao nhiêu trang trại đã có chứng nhận?
-- en: How many farms have some certification?
SELECT COUNT(*) FROM trang_trai WHERE chung_nhan IS NOT NULL;

-- vi: Đếm số nhóm cây trồng khác nhau.
-- en: Count the distinct crop groups.
SELECT COUNT(DISTINCT nhom) FROM cay_trong;

-- vi: Tổng dân số và diện tích trung bình của các tỉnh vùng Đông Nam Bộ là bao nhiêu?
-- en: What are the total population and the average area of the provinces in Đông Nam Bộ?
SELECT SUM(dan_so), AVG(dien_tich) FROM tinh_thanh WHERE vung = 'Đông Nam Bộ';

-- vi: tổng sản lượng năm 2024
-- en: total output in 2024
SELECT SUM(san_luong) FROM thu_hoach WHERE nam = 2024;

-- vi: Sắp xếp tên các chủ trại theo thứ tự ngược bảng chữ cái.
-- en: Give the farm owners' names in reverse alphabetical order.
SELECT chu_trai FROM trang_trai ORDER BY chu_trai DESC;

-- vi: tỉnh ít dân nhất
-- en: least populous province
SELECT ten_tinh FROM tinh_thanh ORDER BY dan_so LIMIT 1;

-- vi: Ai là chủ của trang trại có đông lao động nhất?
-- en: Who owns the farm with the most workers?
SELECT chu_trai FROM trang_trai ORDER BY so_lao_dong DESC LIMIT 1;

-- vi: Cho biết số tỉnh và tên vùng, theo từng vùng.
-- en: Find the number of provinces in each region, followed by the region.
SELECT COUNT(*), vung FROM tinh_thanh GROUP BY vung;

-- vi: Sản lượng thay đổi thế nào qua các năm?
-- en: How has total output changed over the years?
SELECT nam, SUM(san_luong) FROM thu_hoach GROUP BY nam ORDER BY nam;

-- vi: Vùng nào có tổng diện tích lớn nhất?
-- en: Which region has the largest total area?
SELECT vung FROM tinh_thanh GROUP BY vung ORDER BY SUM(dien_tich) DESC LIMIT 1;

-- vi: Liệt kê các vùng có tổng dân số vượt 15 triệu, cùng với tổng dân số đó.
-- en: List the regions whose total population exceeds 15 million, with that total.
SELECT vung, SUM(dan_so) FROM tinh_thanh GROUP BY vung HAVING SUM(dan_so) > 15000000;

-- vi: Mã trang trại nào xuất hiện nhiều nhất trong các đợt thu hoạch?
-- en: Which farm id appears most often in the harvests?
SELECT trang_trai_id FROM thu_hoach GROUP BY trang_trai_id ORDER BY COUNT(*) DESC LIMIT 1;

-- vi: Kể tên các trang trại ở Đồng Tháp và chủ của chúng.
-- en: Name the farms in Dong Thap and their owners.
SELECT tr.ten_trang_trai, tr.chu_trai FROM trang_trai tr JOIN tinh_thanh t ON tr.tinh_thanh_id = t.id WHERE t.ten_tinh = 'Đồng Tháp';

-- vi: Giá bán trung bình của sầu riêng năm 2025 là bao nhiêu?
-- en: What was the average selling price of "Sầu riêng" in 2025?
SELECT AVG(t.gia_ban) FROM thu_hoach t JOIN cay_trong c ON t.cay_trong_id = c.id WHERE c.ten_cay = 'Sầu riêng' AND t.nam = 2025;

-- vi: Trang trại Đồi Gió trồng những cây gì?
-- en: What crops does the Đồi Gió farm grow?
SELECT DISTINCT c.ten_cay FROM cay_trong c JOIN thu_hoach th ON th.cay_trong_id = c.id JOIN trang_trai tr ON th.trang_trai_id = tr.id WHERE tr.ten_trang_trai = 'Đồi Gió';

-- vi: Tỉnh nào có nhiều trang trại nhất?
-- en: Which province has the most farms?
SELECT t.ten_tinh FROM tinh_thanh t JOIN trang_trai tr ON tr.tinh_thanh_id = t.id GROUP BY t.id, t.ten_tinh ORDER BY COUNT(*) DESC LIMIT 1;

-- vi: tổng sản lượng của từng loại cây
-- en: total output of each crop
SELECT c.ten_cay, SUM(t.san_luong) FROM cay_trong c JOIN thu_hoach t ON t.cay_trong_id = c.id GROUP BY c.id, c.ten_cay;

-- vi: Có bao nhiêu tỉnh không có trang trại nào?
-- en: Count the provinces without any farm.
SELECT COUNT(*) FROM tinh_thanh WHERE id NOT IN (SELECT tinh_thanh_id FROM trang_trai);

-- vi: Cho biết các trang trại có số lao động dưới mức trung bình.
-- en: Show the farms with a below-average number of workers.
SELECT ten_trang_trai FROM trang_trai WHERE so_lao_dong < (SELECT AVG(so_lao_dong) FROM trang_trai);

-- vi: Có bao nhiêu đợt thu hoạch không thuộc vụ Đông Xuân kể từ năm 2020?
-- en: Since 2020, how many harvests were not in the Đông Xuân season?
SELECT COUNT(*) FROM thu_hoach WHERE mua_vu != 'Đông Xuân' AND nam >= 2020;

-- vi: Tên và mật độ dân số của 5 tỉnh có mật độ cao nhất
-- en: Name and population density of the 5 most densely populated provinces
SELECT ten_tinh, dan_so / dien_tich AS mat_do FROM tinh_thanh ORDER BY mat_do DESC LIMIT 5;

-- vi: Sản lượng năm 2025 nhiều hơn năm 2024 bao nhiêu?
-- en: By how much did the output of 2025 exceed that of 2024?
SELECT SUM(CASE WHEN nam = 2025 THEN san_luong ELSE 0 END) - SUM(CASE WHEN nam = 2024 THEN san_luong ELSE 0 END) FROM thu_hoach;

-- vi: Tốc độ tăng sản lượng hằng năm, tính theo phần trăm
-- en: Year-over-year growth of output, in percent
WITH theo_nam AS (SELECT nam, SUM(san_luong) AS tong FROM thu_hoach GROUP BY nam)
SELECT nam, 100.0 * tong / LAG(tong) OVER (ORDER BY nam) - 100 AS tang_truong FROM theo_nam ORDER BY nam;

-- vi: Cây nào được thu hoạch ở cả vụ Đông Xuân và vụ Hè Thu?
-- en: Which crops are harvested in both the Đông Xuân and the Hè Thu season?
SELECT c.ten_cay FROM cay_trong c JOIN thu_hoach t ON t.cay_trong_id = c.id WHERE t.mua_vu = 'Đông Xuân'
INTERSECT
SELECT c.ten_cay FROM cay_trong c JOIN thu_hoach t ON t.cay_trong_id = c.id WHERE t.mua_vu = 'Hè Thu';

-- vi: Mã các trang trại có thu hoạch năm 2023 nhưng năm 2024 thì không
-- en: Ids of the farms that harvested in 2023 but not in 2024
SELECT trang_trai_id FROM thu_hoach WHERE nam = 2023 EXCEPT SELECT trang_trai_id FROM thu_hoach WHERE nam = 2024;

-- vi: Tìm các trang trại không trồng lúa.
-- en: Find the farms that do not grow "Lúa".
SELECT ten_trang_trai FROM trang_trai WHERE id NOT IN (SELECT t.trang_trai_id FROM thu_hoach t JOIN cay_trong c ON t.cay_trong_id = c.id WHERE c.ten_cay = 'Lúa');

-- vi: Tỉnh nào rộng hơn ít nhất một tỉnh của vùng Tây Bắc?
-- en: Which provinces are larger than at least one province of Tây Bắc?
SELECT ten_tinh FROM tinh_thanh WHERE dien_tich > (SELECT MIN(dien_tich) FROM tinh_thanh WHERE vung = 'Tây Bắc');

-- vi: Mỗi tỉnh chiếm bao nhiêu phần trăm dân số trong vùng của mình?
-- en: What percentage of its region's population does each province hold?
SELECT ten_tinh, 100.0 * dan_so / SUM(dan_so) OVER (PARTITION BY vung) FROM tinh_thanh;

-- vi: Doanh thu, bằng sản lượng nhân giá bán, của từng tỉnh
-- en: Revenue, as output times price, for each province
SELECT t.ten_tinh, SUM(th.san_luong * th.gia_ban) FROM tinh_thanh t JOIN trang_trai tr ON tr.tinh_thanh_id = t.id JOIN thu_hoach th ON th.trang_trai_id = tr.id GROUP BY t.id, t.ten_tinh;

-- vi: Tổng sản lượng trong năm gần nhất có số liệu là bao nhiêu?
-- en: What was the total output in the latest year on record?
SELECT SUM(san_luong) FROM thu_hoach WHERE nam = (SELECT MAX(nam) FROM thu_hoach);

-- vi: Tỉnh đông dân nhất có bao nhiêu trang trại?
-- en: How many farms are in the most populous province?
SELECT COUNT(*) FROM trang_trai WHERE tinh_thanh_id = (SELECT id FROM tinh_thanh ORDER BY dan_so DESC LIMIT 1);

-- vi: Tỉnh nào có ít nhất 5 trang trại đạt chứng nhận hữu cơ?
-- en: Which provinces have at least 5 farms certified "Hữu cơ"?
SELECT t.ten_tinh FROM tinh_thanh t JOIN trang_trai tr ON tr.tinh_thanh_id = t.id WHERE tr.chung_nhan = 'Hữu cơ' GROUP BY t.id, t.ten_tinh HAVING COUNT(*) >= 5;

-- vi: Cho biết từng vùng cùng tỉnh rộng nhất của vùng đó.
-- en: Show each region with its largest province.
SELECT t.vung, t.ten_tinh FROM tinh_thanh t WHERE t.dien_tich = (SELECT MAX(u.dien_tich) FROM tinh_thanh u WHERE u.vung = t.vung);

-- vi: Tên trang trại và chứng nhận, nếu chưa có thì ghi "Chưa có"
-- en: Farm names and their certification, showing "Chưa có" where there is none
SELECT ten_trang_trai, COALESCE(chung_nhan, 'Chưa có') FROM trang_trai;

-- vi: Có bao nhiêu loại cây khác nhau được thu hoạch trong năm 2022?
-- en: How many different crops were harvested in 2022?
SELECT COUNT(DISTINCT cay_trong_id) FROM thu_hoach WHERE nam = 2022;

-- vi: Cây ăn quả mất ít nhất bao nhiêu ngày để sinh trưởng?
-- en: What is the minimum number of growing days in the "Cây ăn quả" group?
SELECT MIN(so_ngay_sinh_truong) FROM cay_trong WHERE nhom = 'Cây ăn quả';
