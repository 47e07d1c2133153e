"""Build the sample shop, the same on every run: `python scripts/make_sample.py [PATH]`."""

import random
import sqlite3
import sys
import tomllib
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

from hoisql.sample import sample_path
from hoisql.text.folding import fold

SEED = 2023
OPENED, LAST_DAY = date(2023, 1, 1), date(2026, 12, 31)
CUSTOMERS, ORDERS = 500, 2400
NEVER_SOLD = 2  # The last products, so that "what has nobody bought?" has an answer.
SELLER, DELIVERED = "Nhân viên bán hàng", "Đã giao"

HERE = Path(__file__).parent
WORDS = tomllib.loads((HERE / "sample_words.toml").read_text(encoding="utf-8"))


class Shop:
    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        self.random = random.Random(SEED)

    def add_products(self) -> None:
        for name, country in WORDS["suppliers"]:
            self._insert("nha_cung_cap", None, name, country)
        for category, products in WORDS["products"].items():
            category_id = self._insert("danh_muc", None, category)
            for name, supplier, price in products:
                stock = max(0, self.random.randint(-25, 250))
                self._insert("san_pham", None, name, category_id, supplier, price, stock)

    def add_stores(self) -> None:
        for store in WORDS["stores"]:
            store_id = self._insert("cua_hang", None, *store)
            manager = None
            for rank, (job, base_salary) in enumerate(WORDS["staff"]):
                name, _ = self._person()
                salary = base_salary + 500_000 * self.random.randint(0, 8)
                # A store opens with its manager and one seller.
                hired = OPENED if rank < 2 else self._day(OPENED, date(2026, 6, 30))
                password = f"not-a-real-password-{store_id}{rank}"
                row = (name, job, salary, hired, store_id, manager, password)
                employee = self._insert("nhan_vien", None, *row)
                manager = manager or employee

    def add_customers(self) -> None:
        # The first few come on opening day, so that every order has somebody to place it.
        days = [OPENED] * 8 + sorted(self._day(OPENED, LAST_DAY) for _ in range(CUSTOMERS - 8))
        for number, joined in enumerate(days, start=1):
            name, gender = self._person()
            family, _, given = fold(name).split()
            email = f"{given}.{family}{number}@example.com" if self._chance(0.88) else None
            born = self._day(date(1962, 1, 1), date(2004, 12, 31)) if self._chance(0.95) else None
            province, tier = self._weighted("provinces"), self._weighted("tiers")
            self._insert("khach_hang", None, name, province, gender, born, email, tier, joined)

    def add_orders(self) -> None:
        products = self.db.execute("SELECT id, gia_ban FROM san_pham").fetchall()[:-NEVER_SOLD]
        popularity = [self.random.uniform(0.5, 2) / price**0.5 for _, price in products]
        # The later of two random days: trade grows over the years.
        days = [max(self._day(OPENED, LAST_DAY) for _ in range(2)) for _ in range(ORDERS)]
        for day in sorted(days):
            basket = dict(self.random.choices(products, popularity, k=self.random.randint(1, 4)))
            self._add_order(day, basket)

    def _add_order(self, day: date, basket: dict[int, int]) -> None:
        customer = self._pick("SELECT id FROM khach_hang WHERE ngay_dang_ky <= ?", str(day))
        seller = self._pick(
            "SELECT id FROM nhan_vien WHERE chuc_vu = ? AND ngay_vao_lam <= ?", SELLER, str(day)
        )
        percent = 100 - 4 * (LAST_DAY.year - day.year)  # Prices were lower in earlier years.
        lines = [
            (product, self._quantity(price), round(price * percent // 100, -3))
            for product, price in basket.items()
        ]
        total = sum(quantity * price for _, quantity, price in lines)
        status, payment = self._status(day), self._weighted("payments")
        order = self._insert("don_hang", None, customer, seller, day, status, payment, total)
        for line in lines:
            self._insert("chi_tiet_don_hang", order, *line)
        if status == DELIVERED and self._chance(0.25):
            self._add_review(lines[0][0], customer, day)

    def _add_review(self, product: int, customer: int, ordered: date) -> None:
        [stars] = self.random.choices(range(1, 6), [3, 5, 14, 33, 45])
        words = self.random.choice(WORDS["reviews"][stars - 1]) if self._chance(0.7) else None
        day = min(ordered + timedelta(self.random.randint(3, 20)), LAST_DAY)
        self._insert("danh_gia", None, product, customer, stars, words, day)

    def _status(self, ordered: date) -> str:
        if (LAST_DAY - ordered).days < 10:
            return self.random.choice(["Chờ xác nhận", "Đang giao"])
        return self.random.choices([DELIVERED, "Đã hủy", "Hoàn trả"], [90, 7, 3])[0]

    def _quantity(self, price: int) -> int:
        return 1 if price > 1_000_000 else self.random.choice([1, 1, 1, 2, 2, 3, 5])

    def _person(self) -> tuple[str, str]:
        gender = self.random.choice(["Nam", "Nữ"])
        middle = self.random.choice(WORDS["middle_names"][gender])
        given = self.random.choice(WORDS["given_names"][gender])
        return f"{self._weighted('family_names')} {middle} {given}", gender

    def _weighted(self, kind: str) -> str:
        weights: dict[str, int] = WORDS[kind]
        return self.random.choices(list(weights), list(weights.values()))[0]

    def _day(self, first: date, last: date) -> date:
        return first + timedelta(self.random.randint(0, (last - first).days))

    def _chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def _pick(self, query: str, *parameters: str) -> int:
        ids: list[int] = sorted(row[0] for row in self.db.execute(query, parameters))
        return self.random.choice(ids)

    def _insert(self, table: str, *row: object) -> int | None:
        cells = [str(cell) if isinstance(cell, date) else cell for cell in row]
        marks = ", ".join("?" * len(cells))
        return self.db.execute(f"INSERT INTO {table} VALUES ({marks})", cells).lastrowid


def make_sample(path: Path) -> None:
    with closing(sqlite3.connect(":memory:")) as db, closing(sqlite3.connect(path)) as file:
        db.executescript((HERE / "sample_schema.sql").read_text(encoding="utf-8"))
        shop = Shop(db)
        shop.add_products()
        shop.add_stores()
        shop.add_customers()
        shop.add_orders()
        db.commit()
        db.backup(file)


if __name__ == "__main__":
    make_sample(Path(sys.argv[1]) if len(sys.argv) > 1 else sample_path())
