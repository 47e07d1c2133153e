CREATE TABLE plans (plan_code TEXT PRIMARY KEY, plan_name TEXT, monthly_price REAL, storage_gb INTEGER);
CREATE TABLE users (user_id INTEGER PRIMARY KEY, username TEXT, country TEXT, signup_date DATE, is_active INTEGER, plan_code TEXT REFERENCES plans (plan_code));
CREATE TABLE invoices (invoice_id INTEGER PRIMARY KEY, user_id INTEGER REFERENCES users (user_id), issued_on DATE, total REAL, status TEXT);
CREATE TABLE tickets (ticket_id INTEGER PRIMARY KEY, user_id INTEGER REFERENCES users (user_id), subject TEXT, priority TEXT, opened_on DATE, closed_on DATE, satisfaction INTEGER);
CREATE TABLE logins (user_id INTEGER REFERENCES users (user_id), login_date DATE, device TEXT, minutes INTEGER);

-- vi: tổng số người dùng
-- en: total users
SELECT COUNT(*) FROM users;

-- vi: Cho xem mã, tên và giá hằng tháng của từng gói.
-- en: Show the code, name and monthly price of each plan.
SELECT plan_code, plan_name, monthly_price FROM plans;

-- vi: Hiện có bao nhiêu người dùng đang hoạt động?
-- en: How many active users are there?
SELECT COUNT(*) FROM users WHERE is_active = 1;

-- vi: Gói Premium giá bao nhiêu một tháng?
-- en: How much does the Premium plan cost per month?
SELECT monthly_price FROM plans WHERE plan_name = 'Premium';

-- vi: Tiêu đề của các yêu cầu hỗ trợ khẩn cấp chưa được đóng
-- en: Subjects of the urgent tickets that are not closed yet
SELECT subject FROM tickets WHERE priority = 'urgent' AND closed_on IS NULL;

-- vi: Gói nào có dung lượng ít nhất 100 GB với giá dưới 20?
-- en: Which plans offer at least 100 GB for less than 20?
SELECT plan_name FROM plans WHERE storage_gb >= 100 AND monthly_price < 20;

-- vi: Liệt kê tên đăng nhập và quốc gia của người dùng ở ngoài Canada và Mexico.
-- en: List the username and country of the users outside Canada and Mexico.
SELECT username, country FROM users WHERE country NOT IN ('Canada', 'Mexico');

-- vi: Có bao nhiêu yêu cầu hỗ trợ có từ "refund" trong tiêu đề?
-- en: How many tickets have the word "refund" in the subject?
SELECT COUNT(*) FROM tickets WHERE subject LIKE '%refund%';

-- vi: Cho tôi mọi chi tiết của hóa đơn số 305.
-- en: Give me all the details of invoice 305.
SELECT * FROM invoices WHERE invoice_id = 305;

-- vi: Người dùng của chúng ta đến từ bao nhiêu quốc gia?
-- en: How many countries do our users come from?
SELECT COUNT(DISTINCT country) FROM users;

-- vi: Giá trị trung bình của một hóa đơn đã thanh toán là bao nhiêu?
-- en: What's the average total of a paid invoice?
SELECT AVG(total) FROM invoices WHERE status = 'paid';

-- vi: Cho biết giá thấp nhất và dung lượng lớn nhất trong các gói.
-- en: Return the lowest price and the largest storage among the plans.
SELECT MIN(monthly_price), MAX(storage_gb) FROM plans;

-- vi: tên đăng nhập và ngày đăng ký, xếp theo ngày đăng ký
-- en: usernames and signup dates, ordered by signup date
SELECT username, signup_date FROM users ORDER BY signup_date;

-- vi: gói rẻ nhất
-- en: cheapest plan
SELECT plan_name FROM plans ORDER BY monthly_price LIMIT 1;

-- vi: Ai là người đăng ký gần đây nhất?
-- en: Who signed up most recently?
SELECT username FROM users ORDER BY signup_date DESC LIMIT 1;

-- vi: số yêu cầu hỗ trợ theo mức ưu tiên
-- en: ticket count by priority
SELECT priority, COUNT(*) FROM tickets GROUP BY priority;

-- vi: Mỗi nước có bao nhiêu người dùng đã ngừng hoạt động?
-- en: How many inactive users does each country have?
SELECT country, COUNT(*) FROM users WHERE is_active = 0 GROUP BY country;

-- vi: Mã gói nào được ít người dùng nhất, và có bao nhiêu người?
-- en: Which plan code has the fewest users, and how many does it have?
SELECT plan_code, COUNT(*) FROM users GROUP BY plan_code ORDER BY COUNT(*) LIMIT 1;

-- vi: Cho biết các quốc gia có dưới 5 người dùng.
-- en: Show the countries with fewer than 5 users.
SELECT country FROM users GROUP BY country HAVING COUNT(*) < 5;

-- vi: Người dùng minh92 đang dùng gói nào?
-- en: What plan is the user minh92 on?
SELECT p.plan_name FROM plans p JOIN users u ON u.plan_code = p.plan_code WHERE u.username = 'minh92';

-- vi: Hiển thị tên đăng nhập và số tiền của các hóa đơn chưa thanh toán, số tiền lớn trước.
-- en: Show the username and total of each unpaid invoice, largest first.
SELECT u.username, i.total FROM users u JOIN invoices i ON i.user_id = u.user_id WHERE i.status = 'unpaid' ORDER BY i.total DESC;

-- vi: Người dùng gói Basic đã gửi bao nhiêu yêu cầu hỗ trợ?
-- en: How many tickets were opened by users on the Basic plan?
SELECT COUNT(*) FROM tickets t JOIN users u ON t.user_id = u.user_id JOIN plans p ON u.plan_code = p.plan_code WHERE p.plan_name = 'Basic';

-- vi: Tính tổng tiền hóa đơn theo quốc gia.
-- en: Sum up the invoices by country.
SELECT u.country, SUM(i.total) FROM users u JOIN invoices i ON i.user_id = u.user_id GROUP BY u.country;

-- vi: Gói được nhiều người chọn nhất tên là gì?
-- en: What is the name of the most popular plan?
SELECT p.plan_name FROM plans p JOIN users u ON u.plan_code = p.plan_code GROUP BY p.plan_code, p.plan_name ORDER BY COUNT(*) DESC LIMIT 1;

-- vi: Tên đăng nhập và số yêu cầu của những người đã gửi ít nhất 3 yêu cầu hỗ trợ
-- en: Usernames and ticket counts of the users who opened at least 3 tickets
SELECT u.username, COUNT(*) FROM users u JOIN tickets t ON t.user_id = u.user_id GROUP BY u.user_id, u.username HAVING COUNT(*) >= 3;

-- vi: người dùng chưa đăng nhập lần nào
-- en: users who never logged in
SELECT username FROM users WHERE user_id NOT IN (SELECT user_id FROM logins);

-- vi: Cho biết mã và ngày lập của các hóa đơn có giá trị trên trung bình.
-- en: Show the id and issue date of the invoices whose total is above average.
SELECT invoice_id, issued_on FROM invoices WHERE total > (SELECT AVG(total) FROM invoices);

-- vi: Người dùng số 17 đã đăng nhập bằng những thiết bị nào?
-- en: Which devices has user 17 logged in from?
SELECT DISTINCT device FROM logins WHERE user_id = 17;

-- vi: số người dùng hoạt động hằng tháng, tính theo lượt đăng nhập
-- en: monthly active users, going by logins
SELECT STRFTIME('%Y-%m', login_date) AS login_month, COUNT(DISTINCT user_id) FROM logins GROUP BY STRFTIME('%Y-%m', login_date) ORDER BY login_month;

-- vi: Có bao nhiêu người đăng ký trong tháng 6 năm 2025?
-- en: How many people signed up in June 2025?
SELECT COUNT(*) FROM users WHERE STRFTIME('%Y-%m', signup_date) = '2025-06';

-- vi: Doanh thu từ các hóa đơn đã thanh toán trong năm 2024 là bao nhiêu?
-- en: What was the revenue from paid invoices in 2024?
SELECT SUM(total) FROM invoices WHERE status = 'paid' AND STRFTIME('%Y', issued_on) = '2024';

-- vi: Số người đăng ký mỗi tháng và con số cộng dồn
-- en: Signups per month and the cumulative total
WITH monthly AS (SELECT STRFTIME('%Y-%m', signup_date) AS signup_month, COUNT(*) AS signups FROM users GROUP BY STRFTIME('%Y-%m', signup_date))
SELECT signup_month, signups, SUM(signups) OVER (ORDER BY signup_month) AS cumulative FROM monthly ORDER BY signup_month;

-- vi: Trung bình trượt 7 ngày của số lượt đăng nhập mỗi ngày
-- en: 7-day moving average of daily logins
WITH daily AS (SELECT login_date, COUNT(*) AS visits FROM logins GROUP BY login_date)
SELECT login_date, AVG(visits) OVER (ORDER BY login_date ROWS BETWEEN 6 PRECEDING AND CURRENT ROW) FROM daily ORDER BY login_date;

-- vi: Tỉ lệ phần trăm người dùng đã ngừng hoạt động của từng gói, theo tên gói
-- en: Percentage of inactive users for each plan name
SELECT p.plan_name, 100.0 * SUM(CASE WHEN u.is_active = 0 THEN 1 ELSE 0 END) / COUNT(*) FROM plans p JOIN users u ON u.plan_code = p.plan_code GROUP BY p.plan_name;

-- vi: Bao nhiêu phần trăm người dùng từng gửi yêu cầu hỗ trợ?
-- en: What percentage of users have ever opened a ticket?
SELECT 100.0 * COUNT(DISTINCT user_id) / (SELECT COUNT(*) FROM users) FROM tickets;

-- vi: Mã những người dùng đăng nhập trên cả điện thoại và máy tính
-- en: Ids of the users who log in on both mobile and desktop
SELECT user_id FROM logins WHERE device = 'mobile' INTERSECT SELECT user_id FROM logins WHERE device = 'desktop';

-- vi: Tìm mã những người chỉ đăng nhập bằng máy tính bảng.
-- en: Find the ids of the users who only ever log in on a tablet.
SELECT user_id FROM logins WHERE device = 'tablet' EXCEPT SELECT user_id FROM logins WHERE device != 'tablet';

-- vi: Mã người dùng có hóa đơn chưa thanh toán hoặc có yêu cầu hỗ trợ khẩn cấp
-- en: User ids with an unpaid invoice or an urgent ticket
SELECT user_id FROM invoices WHERE status = 'unpaid' UNION SELECT user_id FROM tickets WHERE priority = 'urgent';

-- vi: Liệt kê tên mọi gói và số người dùng, kể cả gói chưa ai dùng.
-- en: List every plan's name and its number of users, even plans nobody uses.
SELECT p.plan_name, COUNT(u.user_id) FROM plans p LEFT JOIN users u ON u.plan_code = p.plan_code GROUP BY p.plan_code, p.plan_name;

-- vi: Những ai không đăng nhập lại sau ngày 31/12/2025?
-- en: Who has not logged in again after 31 December 2025?
SELECT u.username FROM users u JOIN logins l ON l.user_id = u.user_id GROUP BY u.user_id, u.username HAVING MAX(l.login_date) <= '2025-12-31';

-- vi: Có bao nhiêu yêu cầu được đóng ngay trong ngày mở?
-- en: How many tickets were closed on the day they were opened?
SELECT COUNT(*) FROM tickets WHERE closed_on = opened_on;

-- vi: Năm quốc gia có nhiều người dùng nhất là những nước nào?
-- en: What are the five countries with the most users?
SELECT country FROM users GROUP BY country ORDER BY COUNT(*) DESC LIMIT 5;

-- vi: Trên mỗi loại thiết bị, một phiên đăng nhập kéo dài trung bình bao nhiêu phút?
-- en: How many minutes does a login last on average on each device?
SELECT device, AVG(minutes) FROM logins GROUP BY device;

-- vi: Có bao nhiêu yêu cầu hỗ trợ có điểm hài lòng từ 2 trở xuống?
-- en: Give the number of tickets with a satisfaction score of 2 or lower.
SELECT COUNT(*) FROM tickets WHERE satisfaction <= 2;
