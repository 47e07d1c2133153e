CREATE TABLE khach_san (id INTEGER PRIMARY KEY, ten TEXT, dia_diem TEXT, hang_sao INTEGER, nam_khai_truong INTEGER, co_ho_boi INTEGER);
CREATE TABLE phong (id INTEGER PRIMARY KEY, id_khach_san INTEGER REFERENCES khach_san (id), so_phong TEXT, loai_phong TEXT, suc_chua INTEGER, dien_tich REAL, gia_moi_dem INTEGER);
CREATE TABLE du_khach (id INTEGER PRIMARY KEY, ten TEXT, quoc_tich TEXT, tuoi INTEGER, email TEXT);
CREATE TABLE dat_phong (id INTEGER PRIMARY KEY, id_phong INTEGER REFERENCES phong (id), id_du_khach INTEGER REFERENCES du_khach (id), ngay_nhan_phong DATE, so_dem INTEGER, kenh TEXT, tinh_trang TEXT, thanh_tien INTEGER);

-- vi: số lượng khách sạn
-- en: number of hotels
SELECT COUNT(*) FROM khach_san;

-- vi: Cho tôi xem tất cả các khách sạn.
-- en: Show me all the hotels.
SELECT * FROM khach_san;

-- vi: Ở Nha Trang có những khách sạn 5 sao nào?
-- en: Which 5-star hotels are in Nha Trang?
SELECT ten FROM khach_san WHERE dia_diem = 'Nha Trang' AND hang_sao = 5;

-- vi: Khách sạn Hương Sen nằm ở đâu và được mấy sao?
-- en: Where is the Hương Sen hotel, and how many stars does it have?
SELECT dia_diem, hang_sao FROM khach_san WHERE ten = 'Hương Sen';

-- vi: Bao nhiêu lượt đặt phòng đã bị hủy?
-- en: How many bookings were cancelled?
SELECT COUNT(*) FROM dat_phong WHERE tinh_trang = 'Đã hủy';

-- vi: Liệt kê tên và địa điểm của các khách sạn ở Sa Pa, Hội An hoặc Đà Lạt.
-- en: List the name and location of the hotels in Sa Pa, Hoi An or Da Lat.
SELECT ten, dia_diem FROM khach_san WHERE dia_diem IN ('Sa Pa', 'Hội An', 'Đà Lạt');

-- vi: Có bao nhiêu du khách không phải người Việt Nam?
-- en: How many guests are not from Vietnam?
SELECT COUNT(*) FROM du_khach WHERE quoc_tich != 'Việt Nam';

-- vi: số phòng và giá của các phòng ở được ít nhất 4 người, giá không quá 2 triệu một đêm
-- en: room number and price of rooms for at least 4 people at no more than 2 million a night
SELECT so_phong, gia_moi_dem FROM phong WHERE suc_chua >= 4 AND gia_moi_dem <= 2000000;

-- vi: Tìm tên những du khách có email kết thúc bằng ".vn".
-- en: Find the names of the guests whose email ends with ".vn".
SELECT ten FROM du_khach WHERE email LIKE '%.vn';

-- vi: Du khách trên 50 tuổi đến từ những nước nào?
-- en: Which countries do the guests above age 50 come from?
SELECT DISTINCT quoc_tich FROM du_khach WHERE tuoi > 50;

-- vi: Diện tích trung bình của các phòng là bao nhiêu?
-- en: What is the average area of the rooms?
SELECT AVG(dien_tich) FROM phong;

-- vi: Cho biết số lượt đặt và tổng số đêm qua kênh Website.
-- en: Give the number of bookings and the total nights made through the Website channel.
SELECT COUNT(*), SUM(so_dem) FROM dat_phong WHERE kenh = 'Website';

-- vi: Tên và hạng sao của các khách sạn, nhiều sao xếp trước, cùng hạng thì theo tên.
-- en: Hotel names and star ratings, most stars first and then by name.
SELECT ten, hang_sao FROM khach_san ORDER BY hang_sao DESC, ten;

-- vi: Khách sạn nào mới khai trương gần đây nhất?
-- en: Which hotel opened most recently?
SELECT ten FROM khach_san ORDER BY nam_khai_truong DESC LIMIT 1;

-- vi: Phòng rộng nhất thuộc loại nào và giá bao nhiêu một đêm?
-- en: What are the type and nightly price of the largest room?
SELECT loai_phong, gia_moi_dem FROM phong ORDER BY dien_tich DESC LIMIT 1;

-- vi: Mỗi địa điểm có mấy khách sạn? Xếp từ nhiều đến ít.
-- en: How many hotels are in each location? Sort from most to fewest.
SELECT dia_diem, COUNT(*) FROM khach_san GROUP BY dia_diem ORDER BY COUNT(*) DESC;

-- vi: doanh thu theo kênh đặt phòng
-- en: revenue by booking channel
SELECT kenh, SUM(thanh_tien) FROM dat_phong GROUP BY kenh;

-- vi: Du khách nước nào đông nhất?
-- en: Which nationality do most guests have?
SELECT quoc_tich FROM du_khach GROUP BY quoc_tich ORDER BY COUNT(*) DESC LIMIT 1;

-- vi: Những loại phòng nào có giá trung bình trên 1,5 triệu?
-- en: Which room types have an average price above 1.5 million?
SELECT loai_phong FROM phong GROUP BY loai_phong HAVING AVG(gia_moi_dem) > 1500000;

-- vi: Khách sạn Biển Xanh có bao nhiêu phòng?
-- en: How many rooms does the Biển Xanh hotel have?
SELECT COUNT(*) FROM phong p JOIN khach_san k ON p.id_khach_san = k.id WHERE k.ten = 'Biển Xanh';

-- vi: Giá phòng thấp nhất ở Phú Quốc là bao nhiêu?
-- en: What is the lowest room price in Phu Quoc?
SELECT MIN(p.gia_moi_dem) FROM phong p JOIN khach_san k ON p.id_khach_san = k.id WHERE k.dia_diem = 'Phú Quốc';

-- vi: Cho biết tên du khách và ngày nhận phòng của các lượt đặt dài hơn 7 đêm.
-- en: Show the guest name and check-in date of the bookings longer than 7 nights.
SELECT k.ten, d.ngay_nhan_phong FROM du_khach k JOIN dat_phong d ON d.id_du_khach = k.id WHERE d.so_dem > 7;

-- vi: Du khách Hàn Quốc đã đặt những loại phòng nào?
-- en: What room types have guests from South Korea booked?
SELECT DISTINCT p.loai_phong FROM phong p JOIN dat_phong d ON d.id_phong = p.id JOIN du_khach k ON d.id_du_khach = k.id WHERE k.quoc_tich = 'Hàn Quốc';

-- vi: Cho biết tên và địa điểm của những khách sạn có hơn 50 phòng.
-- en: Give the name and location of the hotels that have more than 50 rooms.
SELECT k.ten, k.dia_diem FROM khach_san k JOIN phong p ON p.id_khach_san = k.id GROUP BY k.id, k.ten, k.dia_diem HAVING COUNT(*) > 50;

-- vi: Ai là du khách chi nhiều tiền nhất?
-- en: Who is the guest that spent the most?
SELECT k.ten FROM du_khach k JOIN dat_phong d ON d.id_du_khach = k.id GROUP BY k.id, k.ten ORDER BY SUM(d.thanh_tien) DESC LIMIT 1;

-- vi: Tên và email của những du khách chưa đặt phòng bao giờ
-- en: Names and emails of guests who have never made a booking
SELECT ten, email FROM du_khach WHERE id NOT IN (SELECT id_du_khach FROM dat_phong);

-- vi: Những du khách nào lớn tuổi hơn tuổi trung bình?
-- en: Which guests are older than the average age?
SELECT ten FROM du_khach WHERE tuoi > (SELECT AVG(tuoi) FROM du_khach);

-- vi: Có bao nhiêu khách sạn có hồ bơi khai trương trước năm 2010?
-- en: How many hotels with a pool opened before 2010?
SELECT COUNT(*) FROM khach_san WHERE co_ho_boi = 1 AND nam_khai_truong < 2010;

-- vi: 5 khách sạn có doanh thu cao nhất năm 2025, kèm doanh thu
-- en: top 5 hotels by revenue in 2025, with the revenue
SELECT k.ten, SUM(d.thanh_tien) AS doanh_thu FROM khach_san k JOIN phong p ON p.id_khach_san = k.id JOIN dat_phong d ON d.id_phong = p.id
WHERE STRFTIME('%Y', d.ngay_nhan_phong) = '2025' GROUP BY k.id, k.ten ORDER BY doanh_thu DESC LIMIT 5;

-- vi: doanh thu theo tháng
-- en: monthly revenue
SELECT STRFTIME('%Y-%m', ngay_nhan_phong) AS thang, SUM(thanh_tien) FROM dat_phong GROUP BY STRFTIME('%Y-%m', ngay_nhan_phong) ORDER BY thang;

-- vi: Có bao nhiêu lượt nhận phòng từ 28/4/2026 đến 3/5/2026?
-- en: How many check-ins were there from 28 April to 3 May 2026?
SELECT COUNT(*) FROM dat_phong WHERE ngay_nhan_phong BETWEEN '2026-04-28' AND '2026-05-03';

-- vi: Mỗi kênh chiếm bao nhiêu phần trăm tổng doanh thu?
-- en: What share of total revenue, in percent, does each channel bring?
SELECT kenh, 100.0 * SUM(thanh_tien) / (SELECT SUM(thanh_tien) FROM dat_phong) FROM dat_phong GROUP BY kenh;

-- vi: Nơi nào có cả khách sạn 3 sao và khách sạn 5 sao?
-- en: Which locations have both a 3-star and a 5-star hotel?
SELECT dia_diem FROM khach_san WHERE hang_sao = 3 INTERSECT SELECT dia_diem FROM khach_san WHERE hang_sao = 5;

-- vi: Tìm các khách sạn không có phòng gia đình.
-- en: Find the hotels that have no family room.
SELECT ten FROM khach_san WHERE id NOT IN (SELECT id_khach_san FROM phong WHERE loai_phong = 'Gia đình');

-- vi: Doanh thu từng tháng và mức tăng giảm so với tháng liền trước
-- en: Revenue for each month and its change from the month before
WITH theo_thang AS (SELECT STRFTIME('%Y-%m', ngay_nhan_phong) AS thang, SUM(thanh_tien) AS doanh_thu FROM dat_phong GROUP BY STRFTIME('%Y-%m', ngay_nhan_phong))
SELECT thang, doanh_thu, doanh_thu - LAG(doanh_thu) OVER (ORDER BY thang) AS chenh_lech FROM theo_thang ORDER BY thang;

-- vi: Số phòng của những phòng đắt hơn giá trung bình của chính khách sạn đó
-- en: Room numbers of the rooms that cost more than their own hotel's average
SELECT p.so_phong FROM phong p WHERE p.gia_moi_dem > (SELECT AVG(q.gia_moi_dem) FROM phong q WHERE q.id_khach_san = p.id_khach_san);

-- vi: Tháng nào trong năm có nhiều lượt nhận phòng nhất?
-- en: Which month of the year has the most check-ins?
SELECT STRFTIME('%m', ngay_nhan_phong) AS thang FROM dat_phong GROUP BY STRFTIME('%m', ngay_nhan_phong) ORDER BY COUNT(*) DESC LIMIT 1;

-- vi: Liệt kê tất cả các khách sạn có hạng sao cao nhất.
-- en: List all the hotels that share the highest star rating.
SELECT ten FROM khach_san WHERE hang_sao = (SELECT MAX(hang_sao) FROM khach_san);

-- vi: Đếm số phòng theo từng loại phòng và sức chứa.
-- en: Count the rooms for each combination of room type and capacity.
SELECT loai_phong, suc_chua, COUNT(*) FROM phong GROUP BY loai_phong, suc_chua;

-- vi: Khách mỗi nước ở trung bình mấy đêm? Làm tròn đến một chữ số thập phân.
-- en: How many nights do guests of each nationality stay on average? Round to one decimal.
SELECT k.quoc_tich, ROUND(AVG(d.so_dem), 1) FROM du_khach k JOIN dat_phong d ON d.id_du_khach = k.id GROUP BY k.quoc_tich;

-- vi: Tên các khách sạn 5 sao hoặc có phòng rộng trên 100 mét vuông
-- en: Names of the hotels that have 5 stars or have a room larger than 100 square metres
SELECT ten FROM khach_san WHERE hang_sao = 5 UNION SELECT k.ten FROM khach_san k JOIN phong p ON p.id_khach_san = k.id WHERE p.dien_tich > 100;

-- vi: Năm nay thu được bao nhiêu tiền, không tính các lượt đã hủy?
-- en: How much have we earned this year, leaving out cancelled bookings?
SELECT SUM(thanh_tien) FROM dat_phong WHERE STRFTIME('%Y', ngay_nhan_phong) = STRFTIME('%Y', CURRENT_DATE) AND tinh_trang != 'Đã hủy';

-- vi: Loại phòng nào có giá trung bình thấp nhất?
-- en: Which room type has the lowest average price?
SELECT loai_phong FROM phong GROUP BY loai_phong ORDER BY AVG(gia_moi_dem) LIMIT 1;

-- vi: Có bao nhiêu du khách khác nhau đã đặt phòng?
-- en: How many distinct guests have made a booking?
SELECT COUNT(DISTINCT id_du_khach) FROM dat_phong;
