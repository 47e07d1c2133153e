CREATE TABLE tac_gia (id INTEGER PRIMARY KEY, ten TEXT, quoc_tich TEXT, nam_sinh INTEGER);
CREATE TABLE sach (id INTEGER PRIMARY KEY, tieu_de TEXT, the_loai TEXT, nam_xuat_ban INTEGER, so_trang INTEGER, gia INTEGER, tac_gia_id INTEGER REFERENCES tac_gia (id));
CREATE TABLE doc_gia (id INTEGER PRIMARY KEY, ho_ten TEXT, tuoi INTEGER, nghe_nghiep TEXT, thanh_pho TEXT);
CREATE TABLE phieu_muon (id INTEGER PRIMARY KEY, sach_id INTEGER REFERENCES sach (id), doc_gia_id INTEGER REFERENCES doc_gia (id), ngay_muon DATE, han_tra DATE, ngay_tra DATE, tien_phat INTEGER);

-- vi: Thư viện có bao nhiêu cuốn sách?
-- en: How many books does the library have?
SELECT COUNT(*) FROM sach;

-- vi: Liệt kê tên và quốc tịch của tất cả các tác giả.
-- en: List the name and nationality of every author.
SELECT ten, quoc_tich FROM tac_gia;

-- vi: Có những thể loại sách nào?
-- en: What are the different genres of books?
SELECT DISTINCT the_loai FROM sach;

-- vi: có bao nhiêu độc giả ở Hải Phòng
-- en: how many readers live in Hai Phong
SELECT COUNT(*) FROM doc_gia WHERE thanh_pho = 'Hải Phòng';

-- vi: Cho tôi tiêu đề các cuốn sách xuất bản sau năm 2015.
-- en: Give me the titles of the books published after 2015.
SELECT tieu_de FROM sach WHERE nam_xuat_ban > 2015;

-- vi: Cuốn "Số đỏ" dày bao nhiêu trang?
-- en: How many pages does "Số đỏ" have?
SELECT so_trang FROM sach WHERE tieu_de = 'Số đỏ';

-- vi: Tìm tiêu đề và giá của những cuốn trinh thám dưới 300 trang.
-- en: Find the title and price of the detective books with fewer than 300 pages.
SELECT tieu_de, gia FROM sach WHERE the_loai = 'Trinh thám' AND so_trang < 300;

-- vi: Họ tên những độc giả là giáo viên hoặc sinh viên là gì?
-- en: What are the names of the readers who are either teachers or students?
SELECT ho_ten FROM doc_gia WHERE nghe_nghiep = 'Giáo viên' OR nghe_nghiep = 'Sinh viên';

-- vi: tên các tác giả sinh từ năm 1900 đến năm 1945
-- en: names of authors born between 1900 and 1945
SELECT ten FROM tac_gia WHERE nam_sinh BETWEEN 1900 AND 1945;

-- vi: Những tiêu đề sách nào có chứa từ "biển"?
-- en: Which book titles contain the word "biển"?
SELECT tieu_de FROM sach WHERE tieu_de LIKE '%biển%';

-- vi: Cho biết tên của các tác giả không mang quốc tịch Việt Nam.
-- en: Show the names of the authors whose nationality is not Vietnamese.
SELECT ten FROM tac_gia WHERE quoc_tich != 'Việt Nam';

-- vi: Các tác giả thuộc bao nhiêu quốc tịch khác nhau?
-- en: How many different nationalities do the authors have?
SELECT COUNT(DISTINCT quoc_tich) FROM tac_gia;

-- vi: Tuổi trung bình, nhỏ nhất và lớn nhất của độc giả là bao nhiêu?
-- en: What are the average, minimum and maximum ages of the readers?
SELECT AVG(tuoi), MIN(tuoi), MAX(tuoi) FROM doc_gia;

-- vi: tổng tiền phạt
-- en: total fines
SELECT SUM(tien_phat) FROM phieu_muon;

-- vi: Hiển thị họ tên, nghề nghiệp và tuổi của độc giả, xếp từ già đến trẻ.
-- en: Show the name, occupation and age of the readers, from oldest to youngest.
SELECT ho_ten, nghe_nghiep, tuoi FROM doc_gia ORDER BY tuoi DESC;

-- vi: Liệt kê tiêu đề sách theo thứ tự bảng chữ cái.
-- en: List the book titles in alphabetical order.
SELECT tieu_de FROM sach ORDER BY tieu_de;

-- vi: Cuốn sách nào dày nhất?
-- en: Which book has the most pages?
SELECT tieu_de FROM sach ORDER BY so_trang DESC LIMIT 1;

-- vi: Cho biết họ tên và thành phố của độc giả trẻ nhất.
-- en: What are the name and city of the youngest reader?
SELECT ho_ten, thanh_pho FROM doc_gia ORDER BY tuoi LIMIT 1;

-- vi: Mỗi thể loại có bao nhiêu cuốn sách?
-- en: How many books are there in each genre?
SELECT the_loai, COUNT(*) FROM sach GROUP BY the_loai;

-- vi: tuổi trung bình của độc giả theo nghề nghiệp
-- en: average reader age by occupation
SELECT nghe_nghiep, AVG(tuoi) FROM doc_gia GROUP BY nghe_nghiep;

-- vi: Những quốc tịch nào có ít nhất 3 tác giả?
-- en: Which nationalities have at least 3 authors?
SELECT quoc_tich FROM tac_gia GROUP BY quoc_tich HAVING COUNT(*) >= 3;

-- vi: Nghề nghiệp phổ biến nhất của độc giả là gì?
-- en: What is the most common occupation among readers?
SELECT nghe_nghiep FROM doc_gia GROUP BY nghe_nghiep ORDER BY COUNT(*) DESC LIMIT 1;

-- vi: Cho biết tiêu đề từng cuốn sách cùng tên tác giả của nó.
-- en: Show the title of each book along with its author's name.
SELECT s.tieu_de, t.ten FROM sach s JOIN tac_gia t ON s.tac_gia_id = t.id;

-- vi: Nam Cao đã viết những cuốn nào?
-- en: Which books did Nam Cao write?
SELECT s.tieu_de FROM sach s JOIN tac_gia t ON s.tac_gia_id = t.id WHERE t.ten = 'Nam Cao';

-- vi: Những ai đã mượn cuốn "Tắt đèn"?
-- en: Who has borrowed "Tắt đèn"?
SELECT DISTINCT d.ho_ten FROM doc_gia d JOIN phieu_muon p ON p.doc_gia_id = d.id JOIN sach s ON p.sach_id = s.id WHERE s.tieu_de = 'Tắt đèn';

-- vi: Với mỗi tác giả, cho biết tên và số sách của họ.
-- en: For each author, give the name and the number of books.
SELECT t.ten, COUNT(*) FROM tac_gia t JOIN sach s ON s.tac_gia_id = t.id GROUP BY t.id, t.ten;

-- vi: Cuốn sách nào được mượn nhiều lần nhất?
-- en: Which book has been borrowed the most times?
SELECT s.tieu_de FROM sach s JOIN phieu_muon p ON p.sach_id = s.id GROUP BY s.id, s.tieu_de ORDER BY COUNT(*) DESC LIMIT 1;

-- vi: Tìm tiêu đề những cuốn sách có giá cao hơn giá trung bình.
-- en: Find the titles of the books that cost more than the average.
SELECT tieu_de FROM sach WHERE gia > (SELECT AVG(gia) FROM sach);

-- vi: Những cuốn sách nào chưa từng được mượn?
-- en: Which books have never been borrowed?
SELECT tieu_de FROM sach WHERE id NOT IN (SELECT sach_id FROM phieu_muon);

-- vi: top 5 cuốn sách đắt nhất, kèm giá
-- en: top 5 most expensive books, with their prices
SELECT tieu_de, gia FROM sach ORDER BY gia DESC LIMIT 5;

-- vi: Có bao nhiêu phiếu mượn đã quá hạn mà chưa trả?
-- en: How many loans are overdue and still not returned?
SELECT COUNT(*) FROM phieu_muon WHERE ngay_tra IS NULL AND han_tra < CURRENT_DATE;

-- vi: số lượt mượn theo từng tháng của năm 2025
-- en: number of loans in each month of 2025
SELECT STRFTIME('%m', ngay_muon) AS thang, COUNT(*) FROM phieu_muon WHERE STRFTIME('%Y', ngay_muon) = '2025' GROUP BY STRFTIME('%m', ngay_muon) ORDER BY thang;

-- vi: Bao nhiêu phần trăm phiếu mượn bị trả trễ hạn?
-- en: What percentage of loans were returned late?
SELECT 100.0 * SUM(CASE WHEN ngay_tra > han_tra THEN 1 ELSE 0 END) / COUNT(*) FROM phieu_muon;

-- vi: Những thể loại nào vừa có sách xuất bản trước năm 1980 vừa có sách xuất bản sau năm 2020?
-- en: Which genres have both books published before 1980 and books published after 2020?
SELECT the_loai FROM sach WHERE nam_xuat_ban < 1980 INTERSECT SELECT the_loai FROM sach WHERE nam_xuat_ban > 2020;

-- vi: Tìm những thành phố không có độc giả nào dưới 18 tuổi.
-- en: Find the cities that have no reader under 18.
SELECT thanh_pho FROM doc_gia EXCEPT SELECT thanh_pho FROM doc_gia WHERE tuoi < 18;

-- vi: Những cuốn sách nào cùng thể loại với cuốn "Chí Phèo"?
-- en: Which books are in the same genre as "Chí Phèo"?
SELECT tieu_de FROM sach WHERE the_loai IN (SELECT the_loai FROM sach WHERE tieu_de = 'Chí Phèo') AND tieu_de != 'Chí Phèo';

-- vi: Họ tên từng độc giả và số lần mượn, tính cả người chưa mượn lần nào.
-- en: Each reader's name and number of loans, including those who have none.
SELECT d.ho_ten, COUNT(p.id) FROM doc_gia d LEFT JOIN phieu_muon p ON p.doc_gia_id = d.id GROUP BY d.id, d.ho_ten;

-- vi: Độc giả nào đã mượn sách thuộc ít nhất 4 thể loại khác nhau?
-- en: Which readers have borrowed books from at least 4 different genres?
SELECT d.ho_ten FROM doc_gia d JOIN phieu_muon p ON p.doc_gia_id = d.id JOIN sach s ON p.sach_id = s.id GROUP BY d.id, d.ho_ten HAVING COUNT(DISTINCT s.the_loai) >= 4;

-- vi: Trung bình một tác giả có mấy cuốn sách?
-- en: On average, how many books does an author have?
SELECT AVG(so_sach) FROM (SELECT COUNT(*) AS so_sach FROM sach GROUP BY tac_gia_id) AS t;

-- vi: Trong mỗi thể loại, cuốn nào đắt nhất?
-- en: In each genre, which book is the most expensive?
WITH xep_hang AS (SELECT the_loai, tieu_de, RANK() OVER (PARTITION BY the_loai ORDER BY gia DESC) AS hang FROM sach)
SELECT the_loai, tieu_de FROM xep_hang WHERE hang = 1;

-- vi: Ngày mượn gần đây nhất của độc giả Lê Thu Hà là ngày nào?
-- en: When did Lê Thu Hà last borrow a book?
SELECT MAX(p.ngay_muon) FROM phieu_muon p JOIN doc_gia d ON p.doc_gia_id = d.id WHERE d.ho_ten = 'Lê Thu Hà';

-- vi: Các tiêu đề sách bị trùng và số lần xuất hiện
-- en: Duplicate book titles and how many times each appears
SELECT tieu_de, COUNT(*) FROM sach GROUP BY tieu_de HAVING COUNT(*) > 1;

-- vi: Có bao nhiêu cuốn sách của các tác giả người Pháp?
-- en: Count the books by French authors.
SELECT COUNT(*) FROM sach s JOIN tac_gia t ON s.tac_gia_id = t.id WHERE t.quoc_tich = 'Pháp';

-- vi: Cho xem toàn bộ thông tin về các độc giả trên 60 tuổi.
-- en: Show all information about the readers older than 60.
SELECT * FROM doc_gia WHERE tuoi > 60;
