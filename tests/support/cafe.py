"""A database so small that a server starts on it quickly, and a question about it."""

SCRIPT = """
CREATE TABLE mon (ten TEXT, gia INTEGER);
INSERT INTO mon VALUES ('Cà phê sữa đá', 29000), ('Trà đào', 35000);
"""
QUESTION = "giá của món tra dao"
ANSWER = "SELECT gia FROM mon WHERE ten = 'Trà đào'"
ASKED = f"-- ? {QUESTION}\n"
ANSWERED = f"{ASKED}{ANSWER};\n"
