CREATE TABLE Khoa (MaKhoa TEXT PRIMARY KEY, TenKhoa TEXT, NamThanhLap INTEGER);
CREATE TABLE GiangVien (MaGV TEXT PRIMARY KEY, HoTen TEXT, HocVi TEXT, Luong INTEGER, MaKhoa TEXT REFERENCES Khoa (MaKhoa));
CREATE TABLE SinhVien (MaSV TEXT PRIMARY KEY, Ho TEXT, Ten TEXT, GioiTinh TEXT, NgaySinh DATE, QueQuan TEXT, HocBong INTEGER, MaKhoa TEXT REFERENCES Khoa (MaKhoa));
CREATE TABLE MonHoc (MaMH TEXT PRIMARY KEY, TenMH TEXT, SoTinChi INTEGER, MaGV TEXT REFERENCES GiangVien (MaGV));
CREATE TABLE KetQua (MaSV TEXT REFERENCES SinhVien (MaSV), MaMH TEXT REFERENCES MonHoc (MaMH), HocKy INTEGER, Diem REAL, PRIMARY KEY (MaSV, MaMH, HocKy));

-- vi: Đếm số sinh viên.
-- en: Count the students.
SELECT COUNT(*) FROM SinhVien;

-- vi: Mã, tên và số tín chỉ của các môn học là gì?
-- en: What are the code, name and number of credits of each course?
SELECT MaMH, TenMH, SoTinChi FROM MonHoc;

-- vi: danh sách họ và tên sinh viên nữ
-- en: last and first names of female students
SELECT Ho, Ten FROM SinhVien WHERE GioiTinh = 'Nữ';

-- vi: Trường có bao nhiêu giảng viên là tiến sĩ?
-- en: How many lecturers hold a doctorate?
SELECT COUNT(*) FROM GiangVien WHERE HocVi = 'Tiến sĩ';

-- vi: Khoa Hóa học được thành lập năm nào?
-- en: In which year was the Chemistry faculty founded?
SELECT NamThanhLap FROM Khoa WHERE TenKhoa = 'Hóa học';

-- vi: Hãy cho biết quê quán và ngày sinh của sinh viên có mã SV015.
-- en: Tell me the hometown and date of birth of the student with code SV015.
SELECT QueQuan, NgaySinh FROM SinhVien WHERE MaSV = 'SV015';

-- vi: Có bao nhiêu sinh viên nam quê ở Nam Định?
-- en: What is the number of male students from Nam Dinh?
SELECT COUNT(*) FROM SinhVien WHERE GioiTinh = 'Nam' AND QueQuan = 'Nam Định';

-- vi: Tìm tên các môn có trên 4 tín chỉ hoặc dưới 2 tín chỉ.
-- en: Find the names of the courses worth more than 4 or fewer than 2 credits.
SELECT TenMH FROM MonHoc WHERE SoTinChi > 4 OR SoTinChi < 2;

-- vi: Những sinh viên nào có tên bắt đầu bằng chữ T? Cho biết mã và tên.
-- en: Which students have a first name starting with T? Give their code and first name.
SELECT MaSV, Ten FROM SinhVien WHERE Ten LIKE 'T%';

-- vi: Sinh viên nhận học bổng đến từ những quê nào?
-- en: What are the distinct hometowns of the students who receive a scholarship?
SELECT DISTINCT QueQuan FROM SinhVien WHERE HocBong > 0;

-- vi: Có bao nhiêu sinh viên từng bị điểm dưới 5?
-- en: How many students have ever scored below 5?
SELECT COUNT(DISTINCT MaSV) FROM KetQua WHERE Diem < 5;

-- vi: điểm cao nhất và thấp nhất của học kỳ 2
-- en: highest and lowest score in semester 2
SELECT MAX(Diem), MIN(Diem) FROM KetQua WHERE HocKy = 2;

-- vi: Lương trung bình của các giảng viên có học vị thạc sĩ là bao nhiêu?
-- en: What is the average salary of lecturers with a master's degree?
SELECT AVG(Luong) FROM GiangVien WHERE HocVi = 'Thạc sĩ';

-- vi: Sắp xếp tên các khoa theo năm thành lập tăng dần.
-- en: Sort the faculty names by founding year in ascending order.
SELECT TenKhoa FROM Khoa ORDER BY NamThanhLap;

-- vi: Sinh viên nhỏ tuổi nhất có họ và tên là gì?
-- en: What are the last name and first name of the youngest student?
SELECT Ho, Ten FROM SinhVien ORDER BY NgaySinh DESC LIMIT 1;

-- vi: khoa lâu đời nhất
-- en: the oldest faculty
SELECT TenKhoa FROM Khoa ORDER BY NamThanhLap LIMIT 1;

-- vi: Thống kê số sinh viên theo giới tính.
-- en: Break down the number of students by gender.
SELECT GioiTinh, COUNT(*) FROM SinhVien GROUP BY GioiTinh;

-- vi: Cho biết lương cao nhất và học vị tương ứng, đối với từng học vị.
-- en: For each degree, show the highest salary and the degree.
SELECT MAX(Luong), HocVi FROM GiangVien GROUP BY HocVi;

-- vi: Quê nào có nhiều sinh viên nhất, và có bao nhiêu người?
-- en: Which hometown has the most students, and how many?
SELECT QueQuan, COUNT(*) FROM SinhVien GROUP BY QueQuan ORDER BY COUNT(*) DESC LIMIT 1;

-- vi: Mã của những sinh viên có điểm trung bình từ 8 trở lên
-- en: Codes of the students whose average score is 8 or more
SELECT MaSV FROM KetQua GROUP BY MaSV HAVING AVG(Diem) >= 8;

-- vi: Ai dạy môn Cơ sở dữ liệu?
-- en: Who teaches the course "Cơ sở dữ liệu"?
SELECT g.HoTen FROM GiangVien g JOIN MonHoc m ON m.MaGV = g.MaGV WHERE m.TenMH = 'Cơ sở dữ liệu';

-- vi: Khoa Kinh tế có bao nhiêu sinh viên?
-- en: How many students are in the Economics faculty?
SELECT COUNT(*) FROM SinhVien s JOIN Khoa k ON s.MaKhoa = k.MaKhoa WHERE k.TenKhoa = 'Kinh tế';

-- vi: Liệt kê họ tên giảng viên và tên khoa của họ, xếp theo họ tên.
-- en: List the lecturers' names and their faculty names, ordered by lecturer name.
SELECT g.HoTen, k.TenKhoa FROM GiangVien g JOIN Khoa k ON g.MaKhoa = k.MaKhoa ORDER BY g.HoTen;

-- vi: Cho biết họ, tên và điểm của các sinh viên đã học môn Giải tích.
-- en: Show the last name, first name and score of the students who took "Giải tích".
SELECT s.Ho, s.Ten, k.Diem FROM SinhVien s JOIN KetQua k ON k.MaSV = s.MaSV JOIN MonHoc m ON k.MaMH = m.MaMH WHERE m.TenMH = 'Giải tích';

-- vi: tên và điểm trung bình của từng môn
-- en: name and average score of each course
SELECT m.TenMH, AVG(k.Diem) FROM MonHoc m JOIN KetQua k ON k.MaMH = m.MaMH GROUP BY m.MaMH, m.TenMH;

-- vi: Tên của những giảng viên dạy từ hai môn trở lên là gì?
-- en: What are the names of the lecturers who teach two or more courses?
SELECT g.HoTen FROM GiangVien g JOIN MonHoc m ON m.MaGV = g.MaGV GROUP BY g.MaGV, g.HoTen HAVING COUNT(*) >= 2;

-- vi: Cho biết mã và tên của khoa có ít giảng viên nhất.
-- en: Return the code and name of the faculty with the fewest lecturers.
SELECT k.MaKhoa, k.TenKhoa FROM Khoa k JOIN GiangVien g ON g.MaKhoa = k.MaKhoa GROUP BY k.MaKhoa, k.TenKhoa ORDER BY COUNT(*) LIMIT 1;

-- vi: Có bao nhiêu giảng viên không dạy môn nào?
-- en: How many lecturers do not teach any course?
SELECT COUNT(*) FROM GiangVien WHERE MaGV NOT IN (SELECT MaGV FROM MonHoc);

-- vi: Giảng viên nào có lương thấp hơn mức trung bình? Cho biết họ tên và lương.
-- en: Which lecturers earn less than the average? Give their name and salary.
SELECT HoTen, Luong FROM GiangVien WHERE Luong < (SELECT AVG(Luong) FROM GiangVien);

-- vi: Tìm mã các sinh viên học cả hai môn MH01 và MH02.
-- en: Find the codes of the students who took both MH01 and MH02.
SELECT MaSV FROM KetQua WHERE MaMH = 'MH01' INTERSECT SELECT MaSV FROM KetQua WHERE MaMH = 'MH02';

-- vi: Mã những sinh viên có học môn MH03 nhưng không học môn MH04
-- en: Codes of students who took MH03 but not MH04
SELECT MaSV FROM KetQua WHERE MaMH = 'MH03' EXCEPT SELECT MaSV FROM KetQua WHERE MaMH = 'MH04';

-- vi: Họ và tên của 10 sinh viên có điểm trung bình cao nhất
-- en: Last and first names of the 10 students with the best average score
SELECT s.Ho, s.Ten FROM SinhVien s JOIN KetQua k ON k.MaSV = s.MaSV GROUP BY s.MaSV, s.Ho, s.Ten ORDER BY AVG(k.Diem) DESC LIMIT 10;

-- vi: Mỗi khoa có bao nhiêu sinh viên nam và bao nhiêu sinh viên nữ?
-- en: How many male and how many female students does each faculty have?
SELECT k.TenKhoa, SUM(CASE WHEN s.GioiTinh = 'Nam' THEN 1 ELSE 0 END) AS SoNam, SUM(CASE WHEN s.GioiTinh = 'Nữ' THEN 1 ELSE 0 END) AS SoNu
FROM Khoa k JOIN SinhVien s ON s.MaKhoa = k.MaKhoa GROUP BY k.TenKhoa;

-- vi: Với từng mã môn, tỉ lệ phần trăm bài thi đạt từ 5 điểm là bao nhiêu?
-- en: For each course code, what percentage of results are 5 or above?
SELECT MaMH, 100.0 * SUM(CASE WHEN Diem >= 5 THEN 1 ELSE 0 END) / COUNT(*) FROM KetQua GROUP BY MaMH;

-- vi: Có bao nhiêu sinh viên sinh năm 2004?
-- en: How many students were born in 2004?
SELECT COUNT(*) FROM SinhVien WHERE STRFTIME('%Y', NgaySinh) = '2004';

-- vi: họ và tên sinh viên có sinh nhật trong tháng này
-- en: last and first names of students with a birthday this month
SELECT Ho, Ten FROM SinhVien WHERE STRFTIME('%m', NgaySinh) = STRFTIME('%m', CURRENT_DATE);

-- vi: Những giảng viên nào có lương cao hơn tất cả các thạc sĩ?
-- en: Which lecturers earn more than every lecturer with a master's degree?
SELECT HoTen FROM GiangVien WHERE Luong > (SELECT MAX(Luong) FROM GiangVien WHERE HocVi = 'Thạc sĩ');

-- vi: Cho biết mã các sinh viên đã học tất cả các môn.
-- en: Give the codes of the students who have taken every course.
SELECT MaSV FROM KetQua GROUP BY MaSV HAVING COUNT(DISTINCT MaMH) = (SELECT COUNT(*) FROM MonHoc);

-- vi: Xếp hạng môn MH05 theo điểm: mã sinh viên, điểm và thứ hạng.
-- en: Rank the results of MH05 by score: student code, score and rank.
SELECT MaSV, Diem, RANK() OVER (ORDER BY Diem DESC) AS ThuHang FROM KetQua WHERE MaMH = 'MH05';

-- vi: Đếm số bài thi theo xếp loại: giỏi từ 8 điểm, khá từ 6,5, còn lại là trung bình.
-- en: Count the results by grade: "Giỏi" from 8, "Khá" from 6.5, and "Trung bình" for the rest.
SELECT CASE WHEN Diem >= 8 THEN 'Giỏi' WHEN Diem >= 6.5 THEN 'Khá' ELSE 'Trung bình' END AS XepLoai, COUNT(*) FROM KetQua GROUP BY 1;

-- vi: Tìm họ và tên những sinh viên chưa bao giờ bị điểm dưới 5.
-- en: Find the last and first names of the students who never scored below 5.
SELECT Ho, Ten FROM SinhVien WHERE MaSV NOT IN (SELECT MaSV FROM KetQua WHERE Diem < 5);

-- vi: Sinh viên SV020 đã học tổng cộng bao nhiêu tín chỉ?
-- en: How many credits has student SV020 taken in total?
SELECT SUM(m.SoTinChi) FROM KetQua k JOIN MonHoc m ON k.MaMH = m.MaMH WHERE k.MaSV = 'SV020';

-- vi: Điểm trung bình có trọng số theo tín chỉ của từng mã sinh viên
-- en: Credit-weighted average score for each student code
SELECT k.MaSV, SUM(k.Diem * m.SoTinChi) / SUM(m.SoTinChi) FROM KetQua k JOIN MonHoc m ON k.MaMH = m.MaMH GROUP BY k.MaSV;

-- vi: Mức lương cao thứ hai của giảng viên là bao nhiêu?
-- en: What is the second highest lecturer salary?
SELECT MAX(Luong) FROM GiangVien WHERE Luong < (SELECT MAX(Luong) FROM GiangVien);
