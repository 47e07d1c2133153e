CREATE TABLE san_van_dong (ma_san INTEGER PRIMARY KEY, ten_san TEXT, thanh_pho TEXT, so_cho_ngoi INTEGER);
CREATE TABLE doi_bong (ma_doi INTEGER PRIMARY KEY, ten_doi TEXT, huan_luyen_vien TEXT, nam_thanh_lap INTEGER, ma_san INTEGER REFERENCES san_van_dong (ma_san));
CREATE TABLE cau_thu (ma_cau_thu INTEGER PRIMARY KEY, ten_cau_thu TEXT, vi_tri TEXT, so_ao INTEGER, tuoi INTEGER, chieu_cao INTEGER, quoc_gia TEXT, ma_doi INTEGER REFERENCES doi_bong (ma_doi));
CREATE TABLE tran_dau (ma_tran INTEGER PRIMARY KEY, mua_giai INTEGER, ngay_thi_dau DATE, ma_doi_nha INTEGER REFERENCES doi_bong (ma_doi), ma_doi_khach INTEGER REFERENCES doi_bong (ma_doi), ban_doi_nha INTEGER, ban_doi_khach INTEGER, so_khan_gia INTEGER);
CREATE TABLE ban_thang (ma_tran INTEGER REFERENCES tran_dau (ma_tran), ma_cau_thu INTEGER REFERENCES cau_thu (ma_cau_thu), phut INTEGER);

-- vi: Có tất cả bao nhiêu cầu thủ?
-- en: How many players are there in all?
SELECT COUNT(*) FROM cau_thu;

-- vi: tên các đội bóng
-- en: team names
SELECT ten_doi FROM doi_bong;

-- vi: Ai là huấn luyện viên của đội Sông Lam?
-- en: Who is the coach of the Sông Lam team?
SELECT huan_luyen_vien FROM doi_bong WHERE ten_doi = 'Sông Lam';

-- vi: Cho biết tên và chiều cao của các thủ môn.
-- en: What are the names and heights of the goalkeepers?
SELECT ten_cau_thu, chieu_cao FROM cau_thu WHERE vi_tri = 'Thủ môn';

-- vi: Những sân nào có từ 10000 đến 25000 chỗ ngồi? Cho biết thành phố và tên sân.
-- en: Which stadiums have 10000 to 25000 seats? Give the city and the stadium name.
SELECT thanh_pho, ten_san FROM san_van_dong WHERE so_cho_ngoi BETWEEN 10000 AND 25000;

-- vi: Có bao nhiêu trận đấu diễn ra trong mùa giải 2023 hoặc 2024?
-- en: How many matches took place in the 2023 or 2024 season?
SELECT COUNT(*) FROM tran_dau WHERE mua_giai = 2023 OR mua_giai = 2024;

-- vi: Tìm các tiền đạo dưới 23 tuổi không đến từ Brazil.
-- en: Find the forwards under 23 who are not from Brazil.
SELECT ten_cau_thu FROM cau_thu WHERE vi_tri = 'Tiền đạo' AND tuoi < 23 AND quoc_gia != 'Brazil';

-- vi: Có mấy cầu thủ họ Nguyễn?
-- en: How many players have a name that begins with Nguyễn?
SELECT COUNT(*) FROM cau_thu WHERE ten_cau_thu LIKE 'Nguyễn%';

-- vi: Kể tên các vị trí thi đấu khác nhau.
-- en: Name the distinct playing positions.
SELECT DISTINCT vi_tri FROM cau_thu;

-- vi: Tổng số khán giả và số khán giả trung bình của mùa giải 2025 là bao nhiêu?
-- en: What were the total and the average attendance in the 2025 season?
SELECT SUM(so_khan_gia), AVG(so_khan_gia) FROM tran_dau WHERE mua_giai = 2025;

-- vi: Chiều cao trung bình và tuổi trung bình của các hậu vệ
-- en: Average height and average age of the defenders
SELECT AVG(chieu_cao), AVG(tuoi) FROM cau_thu WHERE vi_tri = 'Hậu vệ';

-- vi: Liệt kê tên cầu thủ theo chiều cao từ thấp đến cao.
-- en: List the player names from shortest to tallest.
SELECT ten_cau_thu FROM cau_thu ORDER BY chieu_cao;

-- vi: Sân vận động lớn nhất tên là gì và có bao nhiêu chỗ ngồi?
-- en: What is the biggest stadium called, and how many seats does it have?
SELECT ten_san, so_cho_ngoi FROM san_van_dong ORDER BY so_cho_ngoi DESC LIMIT 1;

-- vi: Cầu thủ lớn tuổi nhất đến từ nước nào?
-- en: Which country is the oldest player from?
SELECT quoc_gia FROM cau_thu ORDER BY tuoi DESC LIMIT 1;

-- vi: Có bao nhiêu cầu thủ đến từ mỗi quốc gia?
-- en: How many players come from each country?
SELECT quoc_gia, COUNT(*) FROM cau_thu GROUP BY quoc_gia;

-- vi: Cho biết tổng số chỗ ngồi của các sân ở từng thành phố.
-- en: Report the total number of stadium seats in each city.
SELECT thanh_pho, SUM(so_cho_ngoi) FROM san_van_dong GROUP BY thanh_pho;

-- vi: Mùa giải nào có nhiều trận đấu nhất?
-- en: Which season had the largest number of matches?
SELECT mua_giai FROM tran_dau GROUP BY mua_giai ORDER BY COUNT(*) DESC LIMIT 1;

-- vi: các thành phố có nhiều hơn một sân vận động
-- en: cities with more than one stadium
SELECT thanh_pho FROM san_van_dong GROUP BY thanh_pho HAVING COUNT(*) > 1;

-- vi: Cầu thủ Trần Minh Khôi chơi cho đội nào?
-- en: Which team does Trần Minh Khôi play for?
SELECT d.ten_doi FROM doi_bong d JOIN cau_thu c ON c.ma_doi = d.ma_doi WHERE c.ten_cau_thu = 'Trần Minh Khôi';

-- vi: Hiển thị tên mỗi đội và tên sân nhà của đội đó.
-- en: Show each team's name and the name of its home stadium.
SELECT d.ten_doi, s.ten_san FROM doi_bong d JOIN san_van_dong s ON d.ma_san = s.ma_san;

-- vi: Cho biết số áo và tên các tiền vệ của đội Phố Núi.
-- en: Give the shirt numbers and names of the midfielders of the Phố Núi team.
SELECT c.so_ao, c.ten_cau_thu FROM cau_thu c JOIN doi_bong d ON c.ma_doi = d.ma_doi WHERE c.vi_tri = 'Tiền vệ' AND d.ten_doi = 'Phố Núi';

-- vi: Có bao nhiêu cầu thủ thuộc các đội có sân nhà ở Hà Nội?
-- en: How many players belong to teams whose stadium is in Hanoi?
SELECT COUNT(*) FROM cau_thu c JOIN doi_bong d ON c.ma_doi = d.ma_doi JOIN san_van_dong s ON d.ma_san = s.ma_san WHERE s.thanh_pho = 'Hà Nội';

-- vi: Mỗi đội có bao nhiêu cầu thủ? Hiển thị tên đội và số lượng.
-- en: How many players does each team have? Show the team name and the count.
SELECT d.ten_doi, COUNT(*) FROM doi_bong d JOIN cau_thu c ON c.ma_doi = d.ma_doi GROUP BY d.ma_doi, d.ten_doi;

-- vi: Ai ghi nhiều bàn nhất, và ghi được bao nhiêu bàn?
-- en: Who scored the most goals, and how many?
SELECT c.ten_cau_thu, COUNT(*) FROM cau_thu c JOIN ban_thang b ON b.ma_cau_thu = c.ma_cau_thu GROUP BY c.ma_cau_thu, c.ten_cau_thu ORDER BY COUNT(*) DESC LIMIT 1;

-- vi: Cầu thủ cao nhất của đội Đất Cảng là ai?
-- en: Who is the tallest player of the Đất Cảng team?
SELECT c.ten_cau_thu FROM cau_thu c JOIN doi_bong d ON c.ma_doi = d.ma_doi WHERE d.ten_doi = 'Đất Cảng' ORDER BY c.chieu_cao DESC LIMIT 1;

-- vi: Tiền đạo nào chưa ghi được bàn nào?
-- en: Which forwards have not scored any goal?
SELECT ten_cau_thu FROM cau_thu WHERE vi_tri = 'Tiền đạo' AND ma_cau_thu NOT IN (SELECT ma_cau_thu FROM ban_thang);

-- vi: Tìm tên và vị trí của các cầu thủ cao hơn chiều cao trung bình.
-- en: Find the name and position of the players who are taller than average.
SELECT ten_cau_thu, vi_tri FROM cau_thu WHERE chieu_cao > (SELECT AVG(chieu_cao) FROM cau_thu);

-- vi: có bao nhiêu trận hòa
-- en: how many matches ended in a draw
SELECT COUNT(*) FROM tran_dau WHERE ban_doi_nha = ban_doi_khach;

-- vi: Cho biết tên đội nhà và tên đội khách của các trận ngày 15/3/2025.
-- en: Show the home team and away team names of the matches on 15 March 2025.
SELECT n.ten_doi, k.ten_doi FROM tran_dau t JOIN doi_bong n ON t.ma_doi_nha = n.ma_doi JOIN doi_bong k ON t.ma_doi_khach = k.ma_doi WHERE t.ngay_thi_dau = '2025-03-15';

-- vi: Trận có tổng số bàn thắng nhiều nhất diễn ra vào ngày nào?
-- en: On what date was the match with the most goals in total played?
SELECT ngay_thi_dau FROM tran_dau ORDER BY ban_doi_nha + ban_doi_khach DESC LIMIT 1;

-- vi: Tên và tuổi của ba cầu thủ trẻ nhất
-- en: Names and ages of the three youngest players
SELECT ten_cau_thu, tuoi FROM cau_thu ORDER BY tuoi LIMIT 3;

-- vi: Tỉ lệ phần trăm đội nhà thắng qua từng mùa giải
-- en: Percentage of home wins in each season
SELECT mua_giai, 100.0 * SUM(CASE WHEN ban_doi_nha > ban_doi_khach THEN 1 ELSE 0 END) / COUNT(*) FROM tran_dau GROUP BY mua_giai;

-- vi: Quốc gia nào có cả cầu thủ trên 35 tuổi lẫn cầu thủ dưới 20 tuổi?
-- en: Which countries have players older than 35 as well as players younger than 20?
SELECT quoc_gia FROM cau_thu WHERE tuoi > 35 INTERSECT SELECT quoc_gia FROM cau_thu WHERE tuoi < 20;

-- vi: Những đội nào không có cầu thủ nước ngoài, tức là ngoài Việt Nam?
-- en: Which teams have no players from outside Vietnam?
SELECT ten_doi FROM doi_bong EXCEPT SELECT d.ten_doi FROM doi_bong d JOIN cau_thu c ON c.ma_doi = d.ma_doi WHERE c.quoc_gia != 'Việt Nam';

-- vi: Mã các đội đã thi đấu ở mùa 2022, dù là đội nhà hay đội khách
-- en: Ids of the teams that played in the 2022 season, whether at home or away
SELECT ma_doi_nha FROM tran_dau WHERE mua_giai = 2022 UNION SELECT ma_doi_khach FROM tran_dau WHERE mua_giai = 2022;

-- vi: Cầu thủ nào từng ghi ít nhất 3 bàn trong một trận?
-- en: Which players have scored at least 3 goals in a single match?
SELECT DISTINCT c.ten_cau_thu FROM cau_thu c JOIN ban_thang b ON b.ma_cau_thu = c.ma_cau_thu GROUP BY c.ma_cau_thu, c.ten_cau_thu, b.ma_tran HAVING COUNT(*) >= 3;

-- vi: Những đội nào thành lập sớm hơn đội Sông Hàn?
-- en: Which teams were founded earlier than the Sông Hàn team?
SELECT ten_doi FROM doi_bong WHERE nam_thanh_lap < (SELECT nam_thanh_lap FROM doi_bong WHERE ten_doi = 'Sông Hàn');

-- vi: Với mỗi vị trí, cho biết tên hai cầu thủ cao nhất.
-- en: For each position, name the two tallest players.
WITH xep_hang AS (SELECT vi_tri, ten_cau_thu, ROW_NUMBER() OVER (PARTITION BY vi_tri ORDER BY chieu_cao DESC) AS thu_tu FROM cau_thu)
SELECT vi_tri, ten_cau_thu FROM xep_hang WHERE thu_tu <= 2;

-- vi: Tên mỗi đội và tổng số bàn đã ghi, cả sân nhà lẫn sân khách
-- en: Each team's name and its total goals, home and away together
WITH ghi_ban AS (SELECT ma_doi_nha AS ma_doi, ban_doi_nha AS so_ban FROM tran_dau UNION ALL SELECT ma_doi_khach, ban_doi_khach FROM tran_dau)
SELECT d.ten_doi, SUM(g.so_ban) FROM doi_bong d JOIN ghi_ban g ON g.ma_doi = d.ma_doi GROUP BY d.ma_doi, d.ten_doi;

-- vi: Đội nào có tuổi trung bình trẻ nhất?
-- en: Which team has the lowest average age?
SELECT d.ten_doi FROM doi_bong d JOIN cau_thu c ON c.ma_doi = d.ma_doi GROUP BY d.ma_doi, d.ten_doi ORDER BY AVG(c.tuoi) LIMIT 1;

-- vi: Trận đầu tiên và trận cuối cùng của mùa 2024 diễn ra ngày nào?
-- en: When were the first and the last match of the 2024 season?
SELECT MIN(ngay_thi_dau), MAX(ngay_thi_dau) FROM tran_dau WHERE mua_giai = 2024;

-- vi: Sân lớn thứ ba là sân nào?
-- en: Which stadium is the third largest?
SELECT ten_san FROM san_van_dong ORDER BY so_cho_ngoi DESC LIMIT 1 OFFSET 2;

-- vi: Đếm số bàn thắng được ghi sau phút 80.
-- en: Count the goals scored after the 80th minute.
SELECT COUNT(*) FROM ban_thang WHERE phut > 80;

-- vi: Những sân nào không phải là sân nhà của đội nào cả?
-- en: Which stadiums are not home to any team?
SELECT s.ten_san FROM san_van_dong s LEFT JOIN doi_bong d ON d.ma_san = s.ma_san WHERE d.ma_doi IS NULL;
