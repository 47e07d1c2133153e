CREATE TABLE bac_si (ma_bac_si INTEGER PRIMARY KEY, ten_bac_si TEXT, chuyen_khoa TEXT, so_nam_kinh_nghiem INTEGER);
CREATE TABLE benh_nhan (ma_benh_nhan INTEGER PRIMARY KEY, ten_benh_nhan TEXT, tuoi INTEGER, nhom_mau TEXT, can_nang REAL, dia_chi TEXT, so_dien_thoai TEXT, co_bao_hiem INTEGER);
CREATE TABLE lan_kham (ma_lan_kham INTEGER PRIMARY KEY, ma_benh_nhan INTEGER REFERENCES benh_nhan (ma_benh_nhan), ma_bac_si INTEGER REFERENCES bac_si (ma_bac_si), ngay_kham DATE, chan_doan TEXT, chi_phi INTEGER);
CREATE TABLE thuoc (ma_thuoc INTEGER PRIMARY KEY, ten_thuoc TEXT, nuoc_san_xuat TEXT, don_gia INTEGER, han_su_dung DATE);
CREATE TABLE ke_don (ma_lan_kham INTEGER REFERENCES lan_kham (ma_lan_kham), ma_thuoc INTEGER REFERENCES thuoc (ma_thuoc), so_luong INTEGER);

-- vi: Tổng số bác sĩ là bao nhiêu?
-- en: What is the total number of doctors?
SELECT COUNT(*) FROM bac_si;

-- vi: Xuất tên, địa chỉ và số điện thoại của mọi bệnh nhân.
-- en: Return the name, address and phone number of all patients.
SELECT ten_benh_nhan, dia_chi, so_dien_thoai FROM benh_nhan;

-- vi: bác sĩ khoa tim mạch
-- en: cardiology doctors
SELECT ten_bac_si FROM bac_si WHERE chuyen_khoa = 'Tim mạch';

-- vi: Số điện thoại của bệnh nhân Phạm Văn Lộc là gì?
-- en: What is the phone number of the patient Phạm Văn Lộc?
SELECT so_dien_thoai FROM benh_nhan WHERE ten_benh_nhan = 'Phạm Văn Lộc';

-- vi: Có bao nhiêu bệnh nhân nặng hơn 80 kg?
-- en: Find the number of patients heavier than 80 kg.
SELECT COUNT(*) FROM benh_nhan WHERE can_nang > 80;

-- vi: Cho tôi tên và tuổi của các bệnh nhân từ 65 tuổi trở lên mà không có bảo hiểm.
-- en: I need the names and ages of patients aged 65 or over who have no insurance.
SELECT ten_benh_nhan, tuoi FROM benh_nhan WHERE tuoi >= 65 AND co_bao_hiem = 0;

-- vi: Đếm số thuốc được sản xuất ở Pháp hoặc Đức.
-- en: Count the medicines made in France or Germany.
SELECT COUNT(*) FROM thuoc WHERE nuoc_san_xuat = 'Pháp' OR nuoc_san_xuat = 'Đức';

-- vi: Bệnh nhân nào có địa chỉ chứa "Gò Vấp"?
-- en: Which patients have "Gò Vấp" in their address?
SELECT ten_benh_nhan FROM benh_nhan WHERE dia_chi LIKE '%Gò Vấp%';

-- vi: những bệnh nhân chưa có số điện thoại
-- en: patients with no phone number
SELECT ten_benh_nhan FROM benh_nhan WHERE so_dien_thoai IS NULL;

-- vi: Tên và đơn giá của các thuốc có giá trong khoảng 50 nghìn đến 200 nghìn
-- en: Name and unit price of the medicines priced from 50,000 to 200,000
SELECT ten_thuoc, don_gia FROM thuoc WHERE don_gia BETWEEN 50000 AND 200000;

-- vi: Phòng khám có mấy chuyên khoa?
-- en: How many specialties does the clinic have?
SELECT COUNT(DISTINCT chuyen_khoa) FROM bac_si;

-- vi: Tính cân nặng trung bình và cân nặng lớn nhất của các bệnh nhân nhóm máu O.
-- en: Compute the mean and the maximum weight of the patients with blood type O.
SELECT AVG(can_nang), MAX(can_nang) FROM benh_nhan WHERE nhom_mau = 'O';

-- vi: Chi phí cao nhất của một lần khám là bao nhiêu?
-- en: What is the highest cost of a visit?
SELECT MAX(chi_phi) FROM lan_kham;

-- vi: Liệt kê tên các bác sĩ nhi khoa theo số năm kinh nghiệm giảm dần.
-- en: List the names of the pediatricians in descending order of years of experience.
SELECT ten_bac_si FROM bac_si WHERE chuyen_khoa = 'Nhi khoa' ORDER BY so_nam_kinh_nghiem DESC;

-- vi: Bác sĩ nhiều kinh nghiệm nhất thuộc chuyên khoa nào?
-- en: What is the specialty of the most experienced doctor?
SELECT chuyen_khoa FROM bac_si ORDER BY so_nam_kinh_nghiem DESC LIMIT 1;

-- vi: Thuốc rẻ nhất của Ấn Độ tên là gì?
-- en: What is the name of the cheapest medicine from India?
SELECT ten_thuoc FROM thuoc WHERE nuoc_san_xuat = 'Ấn Độ' ORDER BY don_gia LIMIT 1;

-- vi: Cho biết các nhóm máu và số bệnh nhân của mỗi nhóm.
-- en: Show the blood types and the number of patients with each.
SELECT nhom_mau, COUNT(*) FROM benh_nhan GROUP BY nhom_mau;

-- vi: Với mỗi nước sản xuất, đơn giá thấp nhất và cao nhất là bao nhiêu?
-- en: For each country of manufacture, what are the lowest and highest unit prices?
SELECT nuoc_san_xuat, MIN(don_gia), MAX(don_gia) FROM thuoc GROUP BY nuoc_san_xuat;

-- vi: Nhóm máu nào hiếm gặp nhất?
-- en: Which blood type is the least common?
SELECT nhom_mau FROM benh_nhan GROUP BY nhom_mau ORDER BY COUNT(*) LIMIT 1;

-- vi: Chuyên khoa nào chỉ có đúng một bác sĩ?
-- en: Which specialties have exactly one doctor?
SELECT chuyen_khoa FROM bac_si GROUP BY chuyen_khoa HAVING COUNT(*) = 1;

-- vi: Tìm tên các bệnh nhân được chẩn đoán sốt xuất huyết.
-- en: Find the names of the patients diagnosed with "Sốt xuất huyết".
SELECT DISTINCT b.ten_benh_nhan FROM benh_nhan b JOIN lan_kham l ON l.ma_benh_nhan = b.ma_benh_nhan WHERE l.chan_doan = 'Sốt xuất huyết';

-- vi: Hiển thị ngày khám, tên bệnh nhân và tên bác sĩ của từng lần khám.
-- en: Display the date, patient name and doctor name for every visit.
SELECT l.ngay_kham, bn.ten_benh_nhan, bs.ten_bac_si FROM lan_kham l JOIN benh_nhan bn ON l.ma_benh_nhan = bn.ma_benh_nhan JOIN bac_si bs ON l.ma_bac_si = bs.ma_bac_si;

-- vi: Bệnh nhân Đỗ Thị Nga đã tốn tổng cộng bao nhiêu tiền khám?
-- en: How much has the patient Đỗ Thị Nga spent on visits altogether?
SELECT SUM(l.chi_phi) FROM lan_kham l JOIN benh_nhan b ON l.ma_benh_nhan = b.ma_benh_nhan WHERE b.ten_benh_nhan = 'Đỗ Thị Nga';

-- vi: số lượt khám theo chuyên khoa
-- en: visits per specialty
SELECT b.chuyen_khoa, COUNT(*) FROM bac_si b JOIN lan_kham l ON l.ma_bac_si = b.ma_bac_si GROUP BY b.chuyen_khoa;

-- vi: Cho biết tên và số điện thoại của bệnh nhân đi khám nhiều lần nhất.
-- en: What are the name and phone number of the patient with the most visits?
SELECT b.ten_benh_nhan, b.so_dien_thoai FROM benh_nhan b JOIN lan_kham l ON l.ma_benh_nhan = b.ma_benh_nhan GROUP BY b.ma_benh_nhan, b.ten_benh_nhan, b.so_dien_thoai ORDER BY COUNT(*) DESC LIMIT 1;

-- vi: Lần khám tốn kém nhất do bác sĩ nào thực hiện?
-- en: Which doctor carried out the most expensive visit?
SELECT b.ten_bac_si FROM bac_si b JOIN lan_kham l ON l.ma_bac_si = b.ma_bac_si ORDER BY l.chi_phi DESC LIMIT 1;

-- vi: Liệt kê tên các thuốc chưa được kê lần nào.
-- en: List the names of the medicines that were never prescribed.
SELECT ten_thuoc FROM thuoc WHERE ma_thuoc NOT IN (SELECT ma_thuoc FROM ke_don);

-- vi: Có bao nhiêu lần khám có chi phí trên mức trung bình?
-- en: How many visits cost more than the average?
SELECT COUNT(*) FROM lan_kham WHERE chi_phi > (SELECT AVG(chi_phi) FROM lan_kham);

-- vi: Tuổi trung bình của những bệnh nhân chưa đi khám lần nào là bao nhiêu?
-- en: What is the average age of the patients who have had no visit?
SELECT AVG(tuoi) FROM benh_nhan WHERE ma_benh_nhan NOT IN (SELECT ma_benh_nhan FROM lan_kham);

-- vi: 3 chẩn đoán thường gặp nhất và số ca
-- en: the 3 most frequent diagnoses and their counts
SELECT chan_doan, COUNT(*) FROM lan_kham GROUP BY chan_doan ORDER BY COUNT(*) DESC LIMIT 3;

-- vi: Hôm nay có bao nhiêu lượt khám?
-- en: How many visits are there today?
SELECT COUNT(*) FROM lan_kham WHERE ngay_kham = CURRENT_DATE;

-- vi: Thuốc nào hết hạn trước ngày 1/7/2026?
-- en: Which medicines expire before 1 July 2026?
SELECT ten_thuoc FROM thuoc WHERE han_su_dung < '2026-07-01';

-- vi: tổng chi phí khám trong quý 1 năm 2025
-- en: total cost of visits in Q1 2025
SELECT SUM(chi_phi) FROM lan_kham WHERE ngay_kham >= '2025-01-01' AND ngay_kham < '2025-04-01';

-- vi: Tỉ lệ phần trăm bệnh nhân có bảo hiểm là bao nhiêu?
-- en: What percent of patients are insured?
SELECT 100.0 * SUM(CASE WHEN co_bao_hiem = 1 THEN 1 ELSE 0 END) / COUNT(*) FROM benh_nhan;

-- vi: Tên từng loại thuốc và tổng tiền thuốc đã kê, từ cao xuống thấp
-- en: Each medicine's name and the total value prescribed, highest first
SELECT t.ten_thuoc, SUM(k.so_luong * t.don_gia) AS tong_tien FROM thuoc t JOIN ke_don k ON k.ma_thuoc = t.ma_thuoc GROUP BY t.ma_thuoc, t.ten_thuoc ORDER BY tong_tien DESC;

-- vi: Gộp tên của tất cả bác sĩ và bệnh nhân vào một danh sách.
-- en: Put the names of all doctors and all patients in one list.
SELECT ten_bac_si FROM bac_si UNION SELECT ten_benh_nhan FROM benh_nhan;

-- vi: Những bệnh nhân nào được chẩn đoán cả tiểu đường lẫn cao huyết áp?
-- en: Which patients were diagnosed with both "Tiểu đường" and "Cao huyết áp"?
SELECT b.ten_benh_nhan FROM benh_nhan b JOIN lan_kham l ON l.ma_benh_nhan = b.ma_benh_nhan WHERE l.chan_doan = 'Tiểu đường'
INTERSECT
SELECT b.ten_benh_nhan FROM benh_nhan b JOIN lan_kham l ON l.ma_benh_nhan = b.ma_benh_nhan WHERE l.chan_doan = 'Cao huyết áp';

-- vi: Bác sĩ nào không có lượt khám nào trong năm 2026?
-- en: Which doctors had no visits in 2026?
SELECT ten_bac_si FROM bac_si WHERE ma_bac_si NOT IN (SELECT ma_bac_si FROM lan_kham WHERE STRFTIME('%Y', ngay_kham) = '2026');

-- vi: Với mỗi mã bệnh nhân, cho biết chẩn đoán ở lần khám gần nhất.
-- en: For each patient id, show the diagnosis of the latest visit.
WITH gan_nhat AS (SELECT ma_benh_nhan, chan_doan, ROW_NUMBER() OVER (PARTITION BY ma_benh_nhan ORDER BY ngay_kham DESC) AS thu_tu FROM lan_kham)
SELECT ma_benh_nhan, chan_doan FROM gan_nhat WHERE thu_tu = 1;

-- vi: Có bao nhiêu bệnh nhân đã đến khám nhiều hơn một lần?
-- en: How many patients have visited more than once?
SELECT COUNT(*) FROM (SELECT ma_benh_nhan FROM lan_kham GROUP BY ma_benh_nhan HAVING COUNT(*) > 1) AS t;

-- vi: Những thuốc nào đã được kê cho bệnh viêm họng?
-- en: What medicines have been prescribed for "Viêm họng"?
SELECT DISTINCT t.ten_thuoc FROM thuoc t JOIN ke_don k ON k.ma_thuoc = t.ma_thuoc JOIN lan_kham l ON k.ma_lan_kham = l.ma_lan_kham WHERE l.chan_doan = 'Viêm họng';

-- vi: Tên và số bệnh nhân khác nhau mà mỗi bác sĩ đã khám
-- en: Each doctor's name and the number of different patients seen
SELECT b.ten_bac_si, COUNT(DISTINCT l.ma_benh_nhan) FROM bac_si b JOIN lan_kham l ON l.ma_bac_si = b.ma_bac_si GROUP BY b.ma_bac_si, b.ten_bac_si;

-- vi: Bệnh nhân già nhất hơn bệnh nhân trẻ nhất bao nhiêu tuổi?
-- en: How much older is the oldest patient than the youngest?
SELECT MAX(tuoi) - MIN(tuoi) FROM benh_nhan;

-- vi: Trong số các bác sĩ có hơn 10 năm kinh nghiệm, mỗi chuyên khoa có mấy người?
-- en: Among doctors with over 10 years of experience, how many are in each specialty?
SELECT chuyen_khoa, COUNT(*) FROM bac_si WHERE so_nam_kinh_nghiem > 10 GROUP BY chuyen_khoa;
