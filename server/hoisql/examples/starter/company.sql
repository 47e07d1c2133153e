CREATE TABLE departments (id INTEGER PRIMARY KEY, name TEXT, city TEXT, budget REAL);
CREATE TABLE employees (id INTEGER PRIMARY KEY, first_name TEXT, last_name TEXT, job_title TEXT, salary REAL, age INTEGER, hire_date DATE, manager_id INTEGER REFERENCES employees (id), department_id INTEGER REFERENCES departments (id));
CREATE TABLE projects (id INTEGER PRIMARY KEY, title TEXT, status TEXT, start_date DATE, end_date DATE, department_id INTEGER REFERENCES departments (id));
CREATE TABLE assignments (employee_id INTEGER REFERENCES employees (id), project_id INTEGER REFERENCES projects (id), role TEXT, hours INTEGER);

-- vi: Công ty mình có bao nhiêu nhân viên?
-- en: How many employees do we have?
SELECT COUNT(*) FROM employees;

-- vi: Liệt kê tên, họ và chức danh của tất cả nhân viên.
-- en: List the first name, last name and job title of all employees.
SELECT first_name, last_name, job_title FROM employees;

-- vi: Ngân sách của phòng Marketing là bao nhiêu?
-- en: What is the budget of the Marketing department?
SELECT budget FROM departments WHERE name = 'Marketing';

-- vi: các dự án đang hoạt động
-- en: active projects
SELECT title FROM projects WHERE status = 'active';

-- vi: Có bao nhiêu nhân viên dưới 30 tuổi?
-- en: Count the employees who are younger than 30.
SELECT COUNT(*) FROM employees WHERE age < 30;

-- vi: Cho biết họ của các kế toán có lương trên 40000.
-- en: What are the last names of the accountants who earn more than 40000?
SELECT last_name FROM employees WHERE job_title = 'Accountant' AND salary > 40000;

-- vi: Anna Berg được tuyển vào ngày nào?
-- en: When was Anna Berg hired?
SELECT hire_date FROM employees WHERE first_name = 'Anna' AND last_name = 'Berg';

-- vi: Phòng ban nào không đặt ở Singapore?
-- en: Which departments are not located in Singapore?
SELECT name FROM departments WHERE city != 'Singapore';

-- vi: Tìm tên và chức danh của những người có chữ "Senior" trong chức danh.
-- en: Find the first name and job title of everyone whose title includes "Senior".
SELECT first_name, job_title FROM employees WHERE job_title LIKE '%Senior%';

-- vi: Có bao nhiêu chức danh khác nhau?
-- en: What is the number of distinct job titles?
SELECT COUNT(DISTINCT job_title) FROM employees;

-- vi: lương thấp nhất, cao nhất và trung bình
-- en: min, max and average salary
SELECT MIN(salary), MAX(salary), AVG(salary) FROM employees;

-- vi: Tổng ngân sách của tất cả các phòng ban là bao nhiêu?
-- en: What is the combined budget of all departments?
SELECT SUM(budget) FROM departments;

-- vi: Sắp xếp nhân viên theo tuổi tăng dần và cho biết tên của họ.
-- en: Sort the employees by age in ascending order and give their first names.
SELECT first_name FROM employees ORDER BY age;

-- vi: Ai có lương cao nhất? Cho biết tên và họ.
-- en: Who has the highest salary? Give the first and last name.
SELECT first_name, last_name FROM employees ORDER BY salary DESC LIMIT 1;

-- vi: Dự án nào bắt đầu sớm nhất?
-- en: Which project started first?
SELECT title FROM projects ORDER BY start_date LIMIT 1;

-- vi: Cho biết từng trạng thái và số dự án ở trạng thái đó.
-- en: Show each status and the number of projects that have it.
SELECT status, COUNT(*) FROM projects GROUP BY status;

-- vi: Lương trung bình của mỗi chức danh là bao nhiêu?
-- en: What is the average salary for each job title?
SELECT job_title, AVG(salary) FROM employees GROUP BY job_title;

-- vi: Chức danh nào có nhiều người giữ nhất?
-- en: Which job title is held by the most people?
SELECT job_title FROM employees GROUP BY job_title ORDER BY COUNT(*) DESC LIMIT 1;

-- vi: Thành phố nào có hơn một nhân viên dưới 25 tuổi làm việc?
-- en: In which cities does more than one employee under 25 work?
SELECT d.city FROM departments d JOIN employees e ON e.department_id = d.id WHERE e.age < 25 GROUP BY d.city HAVING COUNT(*) > 1;

-- vi: Tên và họ của những người làm ở phòng Finance
-- en: First and last names of the people who work in Finance
SELECT e.first_name, e.last_name FROM employees e JOIN departments d ON e.department_id = d.id WHERE d.name = 'Finance';

-- vi: Với mỗi dự án, hiển thị tên dự án và tên phòng ban phụ trách.
-- en: For every project, show its title and the name of the department that runs it.
SELECT p.title, d.name FROM projects p JOIN departments d ON p.department_id = d.id;

-- vi: Cho biết họ và vai trò của các nhân viên tham gia dự án Atlas.
-- en: Give the last names and roles of the employees assigned to the Atlas project.
SELECT e.last_name, a.role FROM employees e JOIN assignments a ON a.employee_id = e.id JOIN projects p ON a.project_id = p.id WHERE p.title = 'Atlas';

-- vi: số nhân viên của từng phòng ban
-- en: headcount by department
SELECT d.name, COUNT(*) FROM departments d JOIN employees e ON e.department_id = d.id GROUP BY d.id, d.name;

-- vi: Phòng ban nào có tổng quỹ lương lớn nhất?
-- en: Which department has the largest total payroll?
SELECT d.name FROM departments d JOIN employees e ON e.department_id = d.id GROUP BY d.id, d.name ORDER BY SUM(e.salary) DESC LIMIT 1;

-- vi: Cho biết mã và tên của các dự án có ít hơn 3 người tham gia.
-- en: What are the ids and titles of the projects with fewer than 3 people assigned?
SELECT p.id, p.title FROM projects p LEFT JOIN assignments a ON a.project_id = p.id GROUP BY p.id, p.title HAVING COUNT(a.employee_id) < 3;

-- vi: Tìm tên của những nhân viên không tham gia dự án nào.
-- en: Find the first names of the employees who are not assigned to any project.
SELECT first_name FROM employees WHERE id NOT IN (SELECT employee_id FROM assignments);

-- vi: Những phòng ban nào có ngân sách trên mức trung bình?
-- en: Which departments have an above-average budget?
SELECT name FROM departments WHERE budget > (SELECT AVG(budget) FROM departments);

-- vi: Tuổi trung bình của nhân viên phòng Sales là bao nhiêu?
-- en: How old are the employees in Sales on average?
SELECT AVG(e.age) FROM employees e JOIN departments d ON e.department_id = d.id WHERE d.name = 'Sales';

-- vi: Liệt kê họ của từng nhân viên cùng họ của người quản lý.
-- en: List each employee's last name with their manager's last name.
SELECT e.last_name, m.last_name FROM employees e JOIN employees m ON e.manager_id = m.id;

-- vi: Ai có lương cao hơn quản lý của mình? Cho biết tên và họ.
-- en: Who earns more than their manager? Show first and last names.
SELECT e.first_name, e.last_name FROM employees e JOIN employees m ON e.manager_id = m.id WHERE e.salary > m.salary;

-- vi: Mỗi năm tuyển được bao nhiêu người?
-- en: How many people were hired each year?
SELECT STRFTIME('%Y', hire_date) AS hire_year, COUNT(*) FROM employees GROUP BY STRFTIME('%Y', hire_date) ORDER BY hire_year;

-- vi: Tên, họ và ngày vào làm của 5 nhân viên mới nhất
-- en: First name, last name and hire date of the 5 newest hires
SELECT first_name, last_name, hire_date FROM employees ORDER BY hire_date DESC LIMIT 5;

-- vi: Dự án nào bắt đầu từ năm 2025 trở đi và chưa có ngày kết thúc?
-- en: Which projects started in 2025 or later and have no end date?
SELECT title FROM projects WHERE start_date >= '2025-01-01' AND end_date IS NULL;

-- vi: Bao nhiêu phần trăm dự án đã hoàn thành?
-- en: What percentage of the projects are completed?
SELECT 100.0 * SUM(CASE WHEN status = 'completed' THEN 1 ELSE 0 END) / COUNT(*) FROM projects;

-- vi: Cho biết họ của những người có lương cao hơn mức trung bình của phòng mình.
-- en: Give the last names of those paid more than the average of their own department.
SELECT e.last_name FROM employees e WHERE e.salary > (SELECT AVG(c.salary) FROM employees c WHERE c.department_id = e.department_id);

-- vi: Top 3 lương cao nhất mỗi phòng: tên phòng, họ và lương
-- en: Top 3 earners in each department: department name, last name and salary
WITH ranked AS (SELECT d.name, e.last_name, e.salary, RANK() OVER (PARTITION BY d.id ORDER BY e.salary DESC) AS place FROM employees e JOIN departments d ON e.department_id = d.id)
SELECT name, last_name, salary FROM ranked WHERE place <= 3;

-- vi: Những chức danh nào có cả người trên 50 tuổi và người dưới 30 tuổi?
-- en: Which job titles are held both by someone over 50 and by someone under 30?
SELECT job_title FROM employees WHERE age > 50 INTERSECT SELECT job_title FROM employees WHERE age < 30;

-- vi: Mã của các phòng ban không có dự án nào
-- en: Ids of the departments without any project
SELECT id FROM departments EXCEPT SELECT department_id FROM projects;

-- vi: Phòng ban nào có tổng lương vượt quá ngân sách?
-- en: Which departments pay more in salaries than their budget?
SELECT d.name FROM departments d JOIN employees e ON e.department_id = d.id GROUP BY d.id, d.name, d.budget HAVING SUM(e.salary) > d.budget;

-- vi: Tên dự án và tổng số giờ làm, dự án nhiều giờ nhất lên đầu
-- en: Project titles and total hours worked, the busiest first
SELECT p.title, SUM(a.hours) FROM projects p JOIN assignments a ON a.project_id = p.id GROUP BY p.id, p.title ORDER BY SUM(a.hours) DESC;

-- vi: Tìm mã của mọi người dưới quyền nhân viên số 7, trực tiếp hay gián tiếp.
-- en: Find the ids of everyone who reports to employee 7, directly or indirectly.
WITH RECURSIVE reports (id) AS (SELECT id FROM employees WHERE manager_id = 7 UNION ALL SELECT e.id FROM employees e JOIN reports r ON e.manager_id = r.id)
SELECT id FROM reports;

-- vi: Họ và mức lương của các kỹ sư nếu được tăng 10%
-- en: Last names of the engineers and their salary after a 10% raise
SELECT last_name, salary * 1.1 FROM employees WHERE job_title = 'Engineer';

-- vi: Có bao nhiêu nhân viên có lương từ 30000 đến 50000?
-- en: How many employees have a salary between 30000 and 50000?
SELECT COUNT(*) FROM employees WHERE salary BETWEEN 30000 AND 50000;

-- vi: Công ty có phòng ban ở những thành phố nào? Mỗi nơi chỉ nêu một lần.
-- en: In which cities does the company have departments? List each once.
SELECT DISTINCT city FROM departments;
