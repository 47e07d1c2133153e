CREATE TABLE Director (Director_ID INTEGER PRIMARY KEY, Name TEXT, Country TEXT, Birth_Year INTEGER);
CREATE TABLE Movie (Movie_ID INTEGER PRIMARY KEY, Title TEXT, Genre TEXT, Release_Year INTEGER, Minutes INTEGER, Budget REAL, Gross REAL, Director_ID INTEGER REFERENCES Director (Director_ID));
CREATE TABLE Actor (Actor_ID INTEGER PRIMARY KEY, Name TEXT, Gender TEXT, Age INTEGER);
CREATE TABLE Casting (Movie_ID INTEGER REFERENCES Movie (Movie_ID), Actor_ID INTEGER REFERENCES Actor (Actor_ID), Character_Name TEXT);
CREATE TABLE Review (Review_ID INTEGER PRIMARY KEY, Movie_ID INTEGER REFERENCES Movie (Movie_ID), Reviewer TEXT, Stars INTEGER);

-- vi: Có bao nhiêu bộ phim?
-- en: How many movies are there?
SELECT COUNT(*) FROM Movie;

-- vi: Tên phim và năm phát hành của tất cả các phim là gì?
-- en: What are the titles and release years of all movies?
SELECT Title, Release_Year FROM Movie;

-- vi: Cho biết tên các đạo diễn đến từ Nhật Bản.
-- en: Return the names of the directors from Japan.
SELECT Name FROM Director WHERE Country = 'Japan';

-- vi: Phim "Paper Moonlight" thuộc thể loại gì?
-- en: What genre is the movie "Paper Moonlight"?
SELECT Genre FROM Movie WHERE Title = 'Paper Moonlight';

-- vi: Có bao nhiêu phim hài ra mắt năm 2019?
-- en: How many comedies came out in 2019?
SELECT COUNT(*) FROM Movie WHERE Genre = 'Comedy' AND Release_Year = 2019;

-- vi: Liệt kê tên các phim dài hơn 150 phút hoặc có kinh phí trên 100 triệu.
-- en: List the titles of movies that run longer than 150 minutes or have a budget above 100 million.
SELECT Title FROM Movie WHERE Minutes > 150 OR Budget > 100000000;

-- vi: Tên và thời lượng của những phim không phải phim kinh dị
-- en: Titles and running times of the movies that are not horror
SELECT Title, Minutes FROM Movie WHERE Genre != 'Horror';

-- vi: Đạo diễn có tên chứa "Lee" là người nước nào?
-- en: What is the country of the director whose name has the substring "Lee"?
SELECT Country FROM Director WHERE Name LIKE '%Lee%';

-- vi: tên và tuổi các nữ diễn viên, trẻ nhất xếp trước
-- en: names and ages of female actors, youngest first
SELECT Name, Age FROM Actor WHERE Gender = 'F' ORDER BY Age;

-- vi: Có bao nhiêu người khác nhau đã viết đánh giá?
-- en: How many unique reviewers are there?
SELECT COUNT(DISTINCT Reviewer) FROM Review;

-- vi: Doanh thu cao nhất và thấp nhất của các phim phát hành trước năm 2000 là bao nhiêu?
-- en: What are the maximum and minimum gross of the movies released before 2000?
SELECT MAX(Gross), MIN(Gross) FROM Movie WHERE Release_Year < 2000;

-- vi: Tính tuổi trung bình của tất cả diễn viên.
-- en: Find the average age of all actors.
SELECT AVG(Age) FROM Actor;

-- vi: Liệt kê tên phim theo doanh thu giảm dần.
-- en: List the movie titles in descending order of gross.
SELECT Title FROM Movie ORDER BY Gross DESC;

-- vi: Tên và năm phát hành của bộ phim ngắn nhất là gì?
-- en: What are the title and release year of the shortest movie?
SELECT Title, Release_Year FROM Movie ORDER BY Minutes LIMIT 1;

-- vi: Phim hoạt hình nào có doanh thu cao nhất?
-- en: Which animation movie grossed the most?
SELECT Title FROM Movie WHERE Genre = 'Animation' ORDER BY Gross DESC LIMIT 1;

-- vi: Hiển thị các quốc gia khác nhau và số đạo diễn của mỗi nước.
-- en: Show the different countries and the number of directors from each.
SELECT Country, COUNT(*) FROM Director GROUP BY Country;

-- vi: Với mỗi thể loại, tìm kinh phí trung bình và thời lượng dài nhất.
-- en: For each genre, find the average budget and the longest running time.
SELECT Genre, AVG(Budget), MAX(Minutes) FROM Movie GROUP BY Genre;

-- vi: Năm nào có nhiều phim ra mắt nhất?
-- en: In which year were the most movies released?
SELECT Release_Year FROM Movie GROUP BY Release_Year ORDER BY COUNT(*) DESC LIMIT 1;

-- vi: Cho biết những thể loại có ít nhất hai bộ phim.
-- en: Show the genres shared by at least two movies.
SELECT Genre FROM Movie GROUP BY Genre HAVING COUNT(*) >= 2;

-- vi: Ai đạo diễn phim "Silent Harbor"?
-- en: Who directed "Silent Harbor"?
SELECT d.Name FROM Director d JOIN Movie m ON m.Director_ID = d.Director_ID WHERE m.Title = 'Silent Harbor';

-- vi: Hiển thị tên đạo diễn và tên các phim của họ.
-- en: Show the names of directors and the titles of their movies.
SELECT d.Name, m.Title FROM Director d JOIN Movie m ON m.Director_ID = d.Director_ID;

-- vi: Tên của những đạo diễn có phim phát hành sau năm 2020, không lặp lại
-- en: Distinct names of the directors who have a movie released after 2020
SELECT DISTINCT d.Name FROM Director d JOIN Movie m ON m.Director_ID = d.Director_ID WHERE m.Release_Year > 2020;

-- vi: Maria Costa đã đóng những phim nào?
-- en: Which movies has Maria Costa acted in?
SELECT m.Title FROM Movie m JOIN Casting c ON c.Movie_ID = m.Movie_ID JOIN Actor a ON c.Actor_ID = a.Actor_ID WHERE a.Name = 'Maria Costa';

-- vi: Cho biết tên mỗi diễn viên và số phim họ đã tham gia.
-- en: Show each actor's name and the number of movies they appear in.
SELECT a.Name, COUNT(*) FROM Actor a JOIN Casting c ON c.Actor_ID = a.Actor_ID GROUP BY a.Actor_ID, a.Name;

-- vi: Tên và quốc gia của đạo diễn làm nhiều phim nhất là gì?
-- en: What are the name and country of the director who made the most movies?
SELECT d.Name, d.Country FROM Director d JOIN Movie m ON m.Director_ID = d.Director_ID GROUP BY d.Director_ID, d.Name, d.Country ORDER BY COUNT(*) DESC LIMIT 1;

-- vi: Phim nào có hơn 10 lượt đánh giá?
-- en: Which movies have more than 10 reviews?
SELECT m.Title FROM Movie m JOIN Review r ON r.Movie_ID = m.Movie_ID GROUP BY m.Movie_ID, m.Title HAVING COUNT(*) > 10;

-- vi: Liệt kê tên các phim không có đánh giá nào.
-- en: List the titles of the movies that do not have any review.
SELECT Title FROM Movie WHERE Movie_ID NOT IN (SELECT Movie_ID FROM Review);

-- vi: Tìm tên và thể loại của các phim dài hơn thời lượng trung bình.
-- en: Find the title and genre of the movies that are longer than the average.
SELECT Title, Genre FROM Movie WHERE Minutes > (SELECT AVG(Minutes) FROM Movie);

-- vi: Đạo diễn của bộ phim có kinh phí lớn nhất là ai?
-- en: Who is the director of the movie with the largest budget?
SELECT d.Name FROM Director d JOIN Movie m ON m.Director_ID = d.Director_ID ORDER BY m.Budget DESC LIMIT 1;

-- vi: 10 phim được chấm điểm trung bình cao nhất, kèm điểm
-- en: ten best movies by average stars, with the average
SELECT m.Title, AVG(r.Stars) FROM Movie m JOIN Review r ON r.Movie_ID = m.Movie_ID GROUP BY m.Movie_ID, m.Title ORDER BY AVG(r.Stars) DESC LIMIT 10;

-- vi: Phim nào bị lỗ, và lỗ bao nhiêu?
-- en: Which movies lost money, and how much?
SELECT Title, Budget - Gross FROM Movie WHERE Gross < Budget;

-- vi: Tìm các đạo diễn đã làm cả phim chính kịch lẫn phim hài.
-- en: Find the directors who have made both a drama and a comedy.
SELECT d.Name FROM Director d JOIN Movie m ON m.Director_ID = d.Director_ID WHERE m.Genre = 'Drama'
INTERSECT
SELECT d.Name FROM Director d JOIN Movie m ON m.Director_ID = d.Director_ID WHERE m.Genre = 'Comedy';

-- vi: Những ai từng chấm 5 sao nhưng chưa bao giờ chấm 1 sao?
-- en: Which reviewers have given 5 stars but never 1 star?
SELECT Reviewer FROM Review WHERE Stars = 5 EXCEPT SELECT Reviewer FROM Review WHERE Stars = 1;

-- vi: Những cái tên nào vừa là đạo diễn vừa là diễn viên?
-- en: Which names belong to both a director and an actor?
SELECT Name FROM Director INTERSECT SELECT Name FROM Actor;

-- vi: Có bao nhiêu phim có doanh thu cao hơn mọi phim của năm 2010?
-- en: How many movies grossed more than all the movies of 2010?
SELECT COUNT(*) FROM Movie WHERE Gross > (SELECT MAX(Gross) FROM Movie WHERE Release_Year = 2010);

-- vi: Đạo diễn nào chưa từng làm phim hành động?
-- en: Which directors have never made an action movie?
SELECT Name FROM Director WHERE Director_ID NOT IN (SELECT Director_ID FROM Movie WHERE Genre = 'Action');

-- vi: số phim theo từng thập niên
-- en: number of movies per decade
SELECT Release_Year - Release_Year % 10 AS Decade_Start, COUNT(*) FROM Movie GROUP BY Release_Year - Release_Year % 10 ORDER BY Decade_Start;

-- vi: Với từng năm, phim nào có doanh thu cao nhất?
-- en: For each year, what was the top-grossing movie?
WITH Ranked AS (SELECT Release_Year, Title, RANK() OVER (PARTITION BY Release_Year ORDER BY Gross DESC) AS Place FROM Movie)
SELECT Release_Year, Title FROM Ranked WHERE Place = 1;

-- vi: Mỗi thể loại chiếm bao nhiêu phần trăm số phim?
-- en: What percentage of all movies does each genre make up?
SELECT Genre, 100.0 * COUNT(*) / (SELECT COUNT(*) FROM Movie) FROM Movie GROUP BY Genre;

-- vi: Những diễn viên nào đã đóng phim của đạo diễn Omar Haddad?
-- en: Which actors have played in a movie directed by Omar Haddad?
SELECT DISTINCT a.Name FROM Actor a JOIN Casting c ON c.Actor_ID = a.Actor_ID JOIN Movie m ON c.Movie_ID = m.Movie_ID JOIN Director d ON m.Director_ID = d.Director_ID WHERE d.Name = 'Omar Haddad';

-- vi: Tỉ lệ giữa số diễn viên nam và số diễn viên nữ là bao nhiêu?
-- en: What is the ratio of male to female actors?
SELECT 1.0 * SUM(CASE WHEN Gender = 'M' THEN 1 ELSE 0 END) / SUM(CASE WHEN Gender = 'F' THEN 1 ELSE 0 END) FROM Actor;

-- vi: Liệt kê tên các phim thuộc thể loại phổ biến nhất.
-- en: List the titles of the movies in the most common genre.
SELECT Title FROM Movie WHERE Genre = (SELECT Genre FROM Movie GROUP BY Genre ORDER BY COUNT(*) DESC LIMIT 1);

-- vi: Phim "Winter Orchard" được chấm trung bình mấy sao?
-- en: What is the average star rating of "Winter Orchard"?
SELECT AVG(r.Stars) FROM Review r JOIN Movie m ON r.Movie_ID = m.Movie_ID WHERE m.Title = 'Winter Orchard';

-- vi: Cho biết mã phim và số lượt đánh giá của từng mã.
-- en: Show all movie ids and the number of reviews for each.
SELECT Movie_ID, COUNT(*) FROM Review GROUP BY Movie_ID;
