"""Everyday words of schemas that name one thing, in English and in Vietnamese without accents."""

from functools import lru_cache

from hoisql.text.identifiers import name_words, singular

_GROUPS = """
name, ten, ho ten, ho va ten, full name | title, tieu de, tua de | id, ma, ma so, identifier
number, num, no, count, quantity, qty, so luong | total, tong, tong cong | average, avg, trung binh
amount, amt, tien, so tien | price, cost, gia, gia ban, don gia | salary, wage, luong
revenue, sale, doanh thu, doanh so | earning, income, thu nhap | discount, giam gia | tax, thue
date, day, ngay | month, thang | year, nam | time, thoi gian, gio | duration, thoi luong
birth, birthday, born, sinh | age, tuoi | gender, sex, gioi tinh | start, begin, bat dau
end, finish, ket thuc | created, tao | updated, modified, cap nhat | release, phat hanh
address, addr, dia chi | city, town, thanh pho | province, tinh, tinh thanh | ward, phuong, xa
district, quan, huyen, quan huyen | region, vung, khu vuc | location, place, dia diem, vi tri
country, nation, nationality, citizenship, quoc gia, nuoc, quoc tich | continent, chau luc
population, dan so | language, ngon ngu | capital, thu do | phone, tel, telephone, dien thoai, sdt
status, state, trang thai, tinh trang | type, kind, loai | category, genre, danh muc, the loai
description, desc, mo ta | note, comment, ghi chu, nhan xet | rating, review, danh gia
score, point, diem | rank, ranking, xep hang, thu hang | percent, percentage, pct, phan tram, ty le
height, chieu cao | weight, can nang, trong luong | size, kich thuoc | color, colour, mau, mau sac
capacity, suc chua | stock, inventory, ton kho | position, role, job, chuc vu | unit, don vi
customer, client, khach hang, khach | employee, staff, worker, nhan vien | user, nguoi dung
manager, quan ly | head, leader, chief
supplier, vendor, nha cung cap | company, cong ty | department, dept, phong ban
product, item, san pham, mat hang, hang hoa | order, don hang | invoice, bill, hoa don
payment, thanh toan | method, phuong thuc | detail, chi tiet | account, tai khoan
store, shop, cua hang | branch, chi nhanh | warehouse, kho | contract, hop dong | project, du an
student, sinh vien, hoc sinh | teacher, giao vien, giang vien | school, truong | class, lop
course, subject, mon hoc, khoa hoc | author, tac gia | book, sach | film, movie, phim
song, track, bai hat | artist, nghe si | member, thanh vien | team, doi | person, nguoi
patient, benh nhan | doctor, bac si | document, doc, tai lieu | event, su kien
"""
_MEANINGS = {
    tuple(phrase.split()): group.split(",")[0].strip()
    for group in _GROUPS.replace("\n", "|").split("|")
    for phrase in group.split(",")
    if phrase.strip()
}
_LONGEST = max(map(len, _MEANINGS))


@lru_cache(maxsize=65536)
def meanings(name: str) -> tuple[str, ...]:
    """The words of a name, each as the first of its synonyms.

    >>> meanings("TênKhách_Hàng"), meanings("clients")
    (('name', 'customer'), ('customer',))
    """
    words = tuple(map(singular, name_words(name)))
    found = []
    while words:
        size = next((n for n in range(_LONGEST, 1, -1) if words[:n] in _MEANINGS), 1)
        found.append(_MEANINGS.get(words[:size], words[0]))
        words = words[size:]
    return tuple(found)
