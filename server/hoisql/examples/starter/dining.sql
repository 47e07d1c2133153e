CREATE TABLE restaurants (id INTEGER PRIMARY KEY, name TEXT, cuisine TEXT, district TEXT, seats INTEGER, rating REAL, website TEXT);
CREATE TABLE chefs (id INTEGER PRIMARY KEY, name TEXT, hometown TEXT, years_worked INTEGER, restaurant_id INTEGER REFERENCES restaurants (id));
CREATE TABLE dishes (id INTEGER PRIMARY KEY, name TEXT, course TEXT, price REAL, calories INTEGER, is_vegetarian INTEGER, restaurant_id INTEGER REFERENCES restaurants (id));
CREATE TABLE inspections (id INTEGER PRIMARY KEY, restaurant_id INTEGER REFERENCES restaurants (id), inspected_on DATE, score INTEGER, outcome TEXT);

-- vi: Có bao nhiêu đầu bếp được ghi nhận?
-- en: How many chefs are on record?
SELECT COUNT(*) FROM chefs;

-- vi: Mỗi nhà hàng tên gì, nấu món nước nào và nằm ở quận nào?
-- en: What are the name, cuisine and district of each restaurant?
SELECT name, cuisine, district FROM restaurants;

-- vi: Trang web của nhà hàng Olive Tree là gì?
-- en: What is the website of the restaurant named Olive Tree?
SELECT website FROM restaurants WHERE name = 'Olive Tree';

-- vi: món chay giá dưới 10
-- en: vegetarian dishes under 10
SELECT name FROM dishes WHERE is_vegetarian = 1 AND price < 10;

-- vi: Cho tôi biết số nhà hàng Ý.
-- en: Tell me the number of Italian restaurants.
SELECT COUNT(*) FROM restaurants WHERE cuisine = 'Italian';

-- vi: Liệt kê tên các đầu bếp có quê không phải là Lyon.
-- en: List the names of the chefs whose hometown is not Lyon.
SELECT name FROM chefs WHERE hometown != 'Lyon';

-- vi: Nhà hàng Thái hoặc Hàn nào có hơn 60 chỗ ngồi?
-- en: Which Thai or Korean restaurants have more than 60 seats?
SELECT name FROM restaurants WHERE (cuisine = 'Thai' OR cuisine = 'Korean') AND seats > 60;

-- vi: Tên và giá của những món có chữ "soup" trong tên
-- en: Name and price of the dishes with "soup" in their name
SELECT name, price FROM dishes WHERE name LIKE '%soup%';

-- vi: Có bao nhiêu nhà hàng chưa có trang web?
-- en: How many restaurants are missing a website?
SELECT COUNT(*) FROM restaurants WHERE website IS NULL;

-- vi: Quận Harbor có bao nhiêu phong cách ẩm thực khác nhau?
-- en: How many different cuisines can be found in the Harbor district?
SELECT COUNT(DISTINCT cuisine) FROM restaurants WHERE district = 'Harbor';

-- vi: Giá trung bình, cao nhất và thấp nhất của các món tráng miệng là bao nhiêu?
-- en: What are the average, highest and lowest prices of the desserts?
SELECT AVG(price), MAX(price), MIN(price) FROM dishes WHERE course = 'dessert';

-- vi: Các nhà hàng có tổng cộng bao nhiêu chỗ ngồi?
-- en: How many seats do the restaurants have in total?
SELECT SUM(seats) FROM restaurants;

-- vi: Nhà hàng Blue Lantern có bao nhiêu chỗ ngồi?
-- en: How many seats does Blue Lantern have?
SELECT seats FROM restaurants WHERE name = 'Blue Lantern';

-- vi: Liệt kê tên và quê của các đầu bếp theo số năm làm việc tăng dần.
-- en: List the names and hometowns of the chefs in ascending order of years worked.
SELECT name, hometown FROM chefs ORDER BY years_worked;

-- vi: Món nào ít calo nhất?
-- en: Which dish has the fewest calories?
SELECT name FROM dishes ORDER BY calories LIMIT 1;

-- vi: Nhà hàng được đánh giá cao nhất ở quận nào?
-- en: In which district is the top-rated restaurant?
SELECT district FROM restaurants ORDER BY rating DESC LIMIT 1;

-- vi: Với mỗi quận, có bao nhiêu nhà hàng?
-- en: For each district, how many restaurants are there?
SELECT district, COUNT(*) FROM restaurants GROUP BY district;

-- vi: Tìm điểm đánh giá trung bình và số nhà hàng của từng phong cách ẩm thực.
-- en: Find the average rating and the number of restaurants for each cuisine.
SELECT cuisine, AVG(rating), COUNT(*) FROM restaurants GROUP BY cuisine;

-- vi: Phần lớn đầu bếp quê ở đâu?
-- en: Where do most of the chefs come from?
SELECT hometown FROM chefs GROUP BY hometown ORDER BY COUNT(*) DESC LIMIT 1;

-- vi: Quận nào có từ 2 đến 5 nhà hàng?
-- en: Which districts have between 2 and 5 restaurants?
SELECT district FROM restaurants GROUP BY district HAVING COUNT(*) BETWEEN 2 AND 5;

-- vi: Nhà hàng Golden Wok phục vụ những món gì?
-- en: What dishes does Golden Wok serve?
SELECT d.name FROM dishes d JOIN restaurants r ON d.restaurant_id = r.id WHERE r.name = 'Golden Wok';

-- vi: Cho biết tên các đầu bếp và nhà hàng nơi họ làm việc.
-- en: Show the names of the chefs and of the restaurants they work at.
SELECT c.name, r.name FROM chefs c JOIN restaurants r ON c.restaurant_id = r.id;

-- vi: Có bao nhiêu nhà hàng ở quận Old Town từng không đạt khi kiểm tra?
-- en: How many restaurants in Old Town have failed an inspection?
SELECT COUNT(DISTINCT r.id) FROM restaurants r JOIN inspections i ON i.restaurant_id = r.id WHERE r.district = 'Old Town' AND i.outcome = 'failed';

-- vi: Đầu bếp nào làm ở nhà hàng có bán món Pad Thai?
-- en: Which chefs work at a restaurant that serves Pad Thai?
SELECT DISTINCT c.name FROM chefs c JOIN dishes d ON d.restaurant_id = c.restaurant_id WHERE d.name = 'Pad Thai';

-- vi: Tên từng nhà hàng và giá món đắt nhất của nhà hàng đó
-- en: Each restaurant's name and the price of its dearest dish
SELECT r.name, MAX(d.price) FROM restaurants r JOIN dishes d ON d.restaurant_id = r.id GROUP BY r.id, r.name;

-- vi: Nhà hàng nào có thực đơn nhiều món nhất?
-- en: Which restaurant offers the greatest number of dishes?
SELECT r.name FROM restaurants r JOIN dishes d ON d.restaurant_id = r.id GROUP BY r.id, r.name ORDER BY COUNT(*) DESC LIMIT 1;

-- vi: Cho biết tên các nhà hàng chưa được kiểm tra lần nào.
-- en: Show the names of the restaurants without any inspection.
SELECT name FROM restaurants WHERE id NOT IN (SELECT restaurant_id FROM inspections);

-- vi: Những món chính nào đắt hơn giá trung bình của các món chính?
-- en: Which main courses cost more than the average main course?
SELECT name FROM dishes WHERE course = 'main' AND price > (SELECT AVG(price) FROM dishes WHERE course = 'main');

-- vi: 3 món rẻ nhất ở các nhà hàng Nhật, kèm giá
-- en: 3 cheapest dishes at Japanese restaurants, with prices
SELECT d.name, d.price FROM dishes d JOIN restaurants r ON d.restaurant_id = r.id WHERE r.cuisine = 'Japanese' ORDER BY d.price LIMIT 3;

-- vi: Điểm kiểm tra trung bình từng năm là bao nhiêu?
-- en: What was the average inspection score in each year?
SELECT STRFTIME('%Y', inspected_on) AS inspection_year, AVG(score) FROM inspections GROUP BY STRFTIME('%Y', inspected_on) ORDER BY inspection_year;

-- vi: Những nhà hàng nào được kiểm tra vào ngày 12/9/2025?
-- en: Which restaurants were inspected on September 12, 2025?
SELECT r.name FROM restaurants r JOIN inspections i ON i.restaurant_id = r.id WHERE i.inspected_on = '2025-09-12';

-- vi: Trong các món tráng miệng, bao nhiêu phần trăm là món chay?
-- en: Among the desserts, what percentage are vegetarian?
SELECT 100.0 * SUM(CASE WHEN is_vegetarian = 1 THEN 1 ELSE 0 END) / COUNT(*) FROM dishes WHERE course = 'dessert';

-- vi: Quận nào có cả nhà hàng Ấn Độ và nhà hàng Mexico?
-- en: Which districts have both an Indian and a Mexican restaurant?
SELECT district FROM restaurants WHERE cuisine = 'Indian' INTERSECT SELECT district FROM restaurants WHERE cuisine = 'Mexican';

-- vi: Phong cách ẩm thực nào không có ở quận Harbor?
-- en: Which cuisines are not found in the Harbor district?
SELECT cuisine FROM restaurants EXCEPT SELECT cuisine FROM restaurants WHERE district = 'Harbor';

-- vi: Tìm mã các nhà hàng có ít hơn 20 chỗ ngồi hoặc đã bị kiểm tra hơn 3 lần.
-- en: Find the ids of the restaurants that have fewer than 20 seats or were inspected more than 3 times.
SELECT id FROM restaurants WHERE seats < 20 UNION SELECT restaurant_id FROM inspections GROUP BY restaurant_id HAVING COUNT(*) > 3;

-- vi: Nhà hàng nào chỉ bán toàn món chay?
-- en: Which restaurants serve nothing but vegetarian dishes?
SELECT r.name FROM restaurants r JOIN dishes d ON d.restaurant_id = r.id GROUP BY r.id, r.name HAVING MIN(d.is_vegetarian) = 1;

-- vi: Nhà hàng nào có điểm đánh giá cao hơn Olive Tree?
-- en: Which restaurants are rated higher than Olive Tree?
SELECT name FROM restaurants WHERE rating > (SELECT rating FROM restaurants WHERE name = 'Olive Tree');

-- vi: Mã các nhà hàng từng có điểm kiểm tra thấp hơn lần trước đó
-- en: Ids of the restaurants whose inspection score ever dropped from the previous one
WITH history AS (SELECT restaurant_id, score, LAG(score) OVER (PARTITION BY restaurant_id ORDER BY inspected_on) AS previous_score FROM inspections)
SELECT DISTINCT restaurant_id FROM history WHERE score < previous_score;

-- vi: Xếp hạng nhà hàng trong từng quận theo điểm đánh giá: quận, tên và thứ hạng.
-- en: Rank the restaurants by rating within each district: district, name and rank.
SELECT district, name, DENSE_RANK() OVER (PARTITION BY district ORDER BY rating DESC) AS place FROM restaurants;

-- vi: Có bao nhiêu quận có hơn 10 nhà hàng?
-- en: How many districts have over 10 restaurants?
SELECT COUNT(*) FROM (SELECT district FROM restaurants GROUP BY district HAVING COUNT(*) > 10) AS t;

-- vi: Ở nhà hàng lớn nhất có những đầu bếp nào?
-- en: Who are the chefs at the largest restaurant?
SELECT name FROM chefs WHERE restaurant_id = (SELECT id FROM restaurants ORDER BY seats DESC LIMIT 1);

-- vi: Cho biết tên mỗi món và xếp vào loại "cheap" nếu giá dưới 8, còn lại là "pricey".
-- en: Show each dish's name, labelled "cheap" if it costs under 8 and "pricey" otherwise.
SELECT name, CASE WHEN price < 8 THEN 'cheap' ELSE 'pricey' END AS price_band FROM dishes;

-- vi: Lần kiểm tra gần nhất của Golden Wok có kết quả thế nào?
-- en: What was the outcome of Golden Wok's latest inspection?
SELECT i.outcome FROM inspections i JOIN restaurants r ON i.restaurant_id = r.id WHERE r.name = 'Golden Wok' ORDER BY i.inspected_on DESC LIMIT 1;

-- vi: Món khai vị có trung bình bao nhiêu calo?
-- en: On average, how many calories are in a starter?
SELECT AVG(calories) FROM dishes WHERE course = 'starter';
