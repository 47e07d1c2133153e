CREATE TABLE branch (branch_id INTEGER PRIMARY KEY, branch_name TEXT, city TEXT, opened_year INTEGER);
CREATE TABLE customer (customer_id INTEGER PRIMARY KEY, full_name TEXT, city TEXT, credit_score INTEGER, email TEXT, phone TEXT);
CREATE TABLE account (account_id INTEGER PRIMARY KEY, customer_id INTEGER REFERENCES customer (customer_id), branch_id INTEGER REFERENCES branch (branch_id), account_type TEXT, balance REAL, opened_on DATE);
CREATE TABLE payment (payment_id INTEGER PRIMARY KEY, account_id INTEGER REFERENCES account (account_id), paid_at TIMESTAMP, channel TEXT, amount REAL);
CREATE TABLE loan (loan_id INTEGER PRIMARY KEY, customer_id INTEGER REFERENCES customer (customer_id), purpose TEXT, amount REAL, interest_rate REAL, status TEXT);

-- vi: Tìm số lượng tài khoản.
-- en: Find the number of accounts.
SELECT COUNT(*) FROM account;

-- vi: họ tên, email và số điện thoại khách hàng
-- en: customer names, emails and phone numbers
SELECT full_name, email, phone FROM customer;

-- vi: Có những loại tài khoản nào?
-- en: What kinds of account are there?
SELECT DISTINCT account_type FROM account;

-- vi: Số dư của tài khoản 1042 là bao nhiêu?
-- en: What is the balance of account 1042?
SELECT balance FROM account WHERE account_id = 1042;

-- vi: Có bao nhiêu khách hàng sống ở Luân Đôn?
-- en: How many customers live in London?
SELECT COUNT(*) FROM customer WHERE city = 'London';

-- vi: Cho tôi mã và số tiền của các khoản vay quá hạn lớn hơn 5000.
-- en: Get me the id and amount of the overdue loans larger than 5000.
SELECT loan_id, amount FROM loan WHERE status = 'overdue' AND amount > 5000;

-- vi: Khách hàng nào ở Paris hoặc Berlin?
-- en: Which customers are in Paris or Berlin?
SELECT full_name FROM customer WHERE city = 'Paris' OR city = 'Berlin';

-- vi: Tên và thành phố của các chi nhánh mở trong giai đoạn 2005 đến 2015
-- en: Names and cities of the branches opened from 2005 through 2015
SELECT branch_name, city FROM branch WHERE opened_year BETWEEN 2005 AND 2015;

-- vi: mã các tài khoản bị âm tiền
-- en: ids of accounts with a negative balance
SELECT account_id FROM account WHERE balance < 0;

-- vi: Có bao nhiêu khách hàng có email không chứa "gmail"?
-- en: How many customers have an email that does not contain "gmail"?
SELECT COUNT(*) FROM customer WHERE email NOT LIKE '%gmail%';

-- vi: Ngân hàng có chi nhánh ở bao nhiêu thành phố?
-- en: In how many cities does the bank have a branch?
SELECT COUNT(DISTINCT city) FROM branch;

-- vi: Tổng số dư và số dư trung bình của các tài khoản tiết kiệm là bao nhiêu?
-- en: What are the total and average balance of savings accounts?
SELECT SUM(balance), AVG(balance) FROM account WHERE account_type = 'savings';

-- vi: Liệt kê họ tên và điểm tín dụng của khách hàng, điểm cao đứng trước.
-- en: List the customers' names and credit scores, from high to low.
SELECT full_name, credit_score FROM customer ORDER BY credit_score DESC;

-- vi: Khoản vay lớn nhất dùng vào mục đích gì?
-- en: What is the purpose of the largest loan?
SELECT purpose FROM loan ORDER BY amount DESC LIMIT 1;

-- vi: Email của khách hàng có điểm tín dụng thấp nhất
-- en: Email of the customer with the worst credit score
SELECT email FROM customer ORDER BY credit_score LIMIT 1;

-- vi: Mỗi kênh có bao nhiêu giao dịch và tổng số tiền là bao nhiêu?
-- en: For each channel, how many payments are there and what is their total amount?
SELECT channel, COUNT(*), SUM(amount) FROM payment GROUP BY channel;

-- vi: lãi suất trung bình theo mục đích vay, từ thấp đến cao
-- en: average interest rate by loan purpose, lowest first
SELECT purpose, AVG(interest_rate) FROM loan GROUP BY purpose ORDER BY AVG(interest_rate);

-- vi: Kênh thanh toán nào được dùng thường xuyên nhất?
-- en: Which payment channel is used most often?
SELECT channel FROM payment GROUP BY channel ORDER BY COUNT(*) DESC LIMIT 1;

-- vi: Tìm mã những khách hàng có nhiều hơn 2 tài khoản.
-- en: Find the ids of the customers who hold more than 2 accounts.
SELECT customer_id FROM account GROUP BY customer_id HAVING COUNT(*) > 2;

-- vi: Cho biết loại và số dư các tài khoản của David Kim.
-- en: Show the type and balance of David Kim's accounts.
SELECT a.account_type, a.balance FROM account a JOIN customer c ON a.customer_id = c.customer_id WHERE c.full_name = 'David Kim';

-- vi: Chi nhánh Riverside quản lý bao nhiêu tài khoản vãng lai?
-- en: How many checking accounts does the Riverside branch manage?
SELECT COUNT(*) FROM account a JOIN branch b ON a.branch_id = b.branch_id WHERE b.branch_name = 'Riverside' AND a.account_type = 'checking';

-- vi: Những khách hàng nào có tài khoản tại một chi nhánh ở Madrid?
-- en: Which customers have an account at a branch in Madrid?
SELECT DISTINCT c.full_name FROM customer c JOIN account a ON a.customer_id = c.customer_id JOIN branch b ON a.branch_id = b.branch_id WHERE b.city = 'Madrid';

-- vi: Tổng số dư tại mỗi chi nhánh là bao nhiêu?
-- en: What is the total balance held at each branch?
SELECT b.branch_name, SUM(a.balance) FROM branch b JOIN account a ON a.branch_id = b.branch_id GROUP BY b.branch_id, b.branch_name;

-- vi: Cho biết mã, họ tên và số khoản vay của khách hàng vay nhiều lần nhất.
-- en: Give the id, name and number of loans of the customer with the most loans.
SELECT c.customer_id, c.full_name, COUNT(*) FROM customer c JOIN loan l ON l.customer_id = c.customer_id GROUP BY c.customer_id, c.full_name ORDER BY COUNT(*) DESC LIMIT 1;

-- vi: Khách hàng nào vay tổng cộng trên 100000?
-- en: Which customers have borrowed more than 100000 in total?
SELECT c.full_name FROM customer c JOIN loan l ON l.customer_id = c.customer_id GROUP BY c.customer_id, c.full_name HAVING SUM(l.amount) > 100000;

-- vi: Có bao nhiêu khách hàng không có khoản vay nào?
-- en: How many customers don't have a loan?
SELECT COUNT(*) FROM customer WHERE customer_id NOT IN (SELECT customer_id FROM loan);

-- vi: Mã các khoản vay có lãi suất cao hơn mức trung bình
-- en: Ids of the loans whose interest rate is higher than average
SELECT loan_id FROM loan WHERE interest_rate > (SELECT AVG(interest_rate) FROM loan);

-- vi: Điểm tín dụng trung bình của những khách hàng có vay là bao nhiêu?
-- en: What is the average credit score of the customers who have a loan?
SELECT AVG(credit_score) FROM customer WHERE customer_id IN (SELECT customer_id FROM loan);

-- vi: top 10 khách hàng có tổng số dư lớn nhất, kèm tổng số dư
-- en: top 10 customers by total balance, with that total
SELECT c.full_name, SUM(a.balance) AS total_balance FROM customer c JOIN account a ON a.customer_id = c.customer_id GROUP BY c.customer_id, c.full_name ORDER BY total_balance DESC LIMIT 10;

-- vi: Tổng tiền giao dịch từng ngày trong tháng 3 năm 2026
-- en: Daily payment totals for March 2026
SELECT DATE(paid_at) AS paid_on, SUM(amount) FROM payment WHERE paid_at >= '2026-03-01' AND paid_at < '2026-04-01' GROUP BY DATE(paid_at) ORDER BY paid_on;

-- vi: Giờ nào trong ngày có nhiều giao dịch nhất?
-- en: At what hour of the day are the most payments made?
SELECT STRFTIME('%H', paid_at) AS hour_of_day FROM payment GROUP BY STRFTIME('%H', paid_at) ORDER BY COUNT(*) DESC LIMIT 1;

-- vi: Tháng này đã mở bao nhiêu tài khoản?
-- en: How many accounts were opened this month?
SELECT COUNT(*) FROM account WHERE STRFTIME('%Y-%m', opened_on) = STRFTIME('%Y-%m', CURRENT_DATE);

-- vi: Thời điểm, số tiền và số tiền lũy kế của các giao dịch thuộc tài khoản 88
-- en: Time, amount and running total of the payments of account 88
SELECT paid_at, amount, SUM(amount) OVER (ORDER BY paid_at) AS running_total FROM payment WHERE account_id = 88 ORDER BY paid_at;

-- vi: Nợ quá hạn chiếm bao nhiêu phần trăm tổng số tiền cho vay?
-- en: What percentage of the total amount lent is overdue?
SELECT 100.0 * SUM(CASE WHEN status = 'overdue' THEN amount ELSE 0 END) / SUM(amount) FROM loan;

-- vi: Thành phố nào có khách hàng nhưng không có chi nhánh?
-- en: Which cities have customers but no branch?
SELECT city FROM customer EXCEPT SELECT city FROM branch;

-- vi: Liệt kê mọi thành phố có chi nhánh hoặc có khách hàng.
-- en: List every city that has either a branch or a customer.
SELECT city FROM branch UNION SELECT city FROM customer;

-- vi: Mã các khách hàng vừa có tài khoản tiết kiệm vừa có khoản vay
-- en: Ids of the customers who have both a savings account and a loan
SELECT customer_id FROM account WHERE account_type = 'savings' INTERSECT SELECT customer_id FROM loan;

-- vi: Những tài khoản nào không phát sinh giao dịch kể từ đầu năm 2026?
-- en: Which accounts have had no payments since the start of 2026?
SELECT a.account_id FROM account a WHERE NOT EXISTS (SELECT 1 FROM payment p WHERE p.account_id = a.account_id AND p.paid_at >= '2026-01-01');

-- vi: Khách hàng nào có tổng nợ lớn hơn tổng số dư?
-- en: Which customers owe more in loans than they hold in their accounts?
WITH owed AS (SELECT customer_id, SUM(amount) AS total FROM loan GROUP BY customer_id),
held AS (SELECT customer_id, SUM(balance) AS total FROM account GROUP BY customer_id)
SELECT c.full_name FROM customer c JOIN owed o ON o.customer_id = c.customer_id LEFT JOIN held h ON h.customer_id = c.customer_id WHERE o.total > COALESCE(h.total, 0);

-- vi: Chia khách hàng thành bốn nhóm bằng nhau theo điểm tín dụng; cho biết họ tên và nhóm.
-- en: Split the customers into quartiles by credit score; show the name and the quartile.
SELECT full_name, NTILE(4) OVER (ORDER BY credit_score) AS quartile FROM customer;

-- vi: Số điện thoại nào được nhiều khách hàng dùng chung?
-- en: Which phone numbers are shared by several customers?
SELECT phone FROM customer WHERE phone IS NOT NULL GROUP BY phone HAVING COUNT(*) > 1;

-- vi: Với mỗi mã tài khoản, giao dịch cuối cùng diễn ra khi nào?
-- en: For each account id, when was the last payment?
SELECT account_id, MAX(paid_at) FROM payment GROUP BY account_id;

-- vi: cho xem 20 giao dịch gần nhất
-- en: show the latest 20 payments
SELECT * FROM payment ORDER BY paid_at DESC LIMIT 20;

-- vi: Ngân hàng đã cho vay bao nhiêu tiền để mua ô tô?
-- en: How much has the bank lent for cars?
SELECT SUM(amount) FROM loan WHERE purpose = 'car';
