def test_the_default_model_answers_in_both_languages(shop):
    expected = {
        "bao nhieu khach hang o da nang": "SELECT COUNT(*) FROM khach_hang WHERE tinh = 'Đà Nẵng'",
        "What is the average salary of the employees?": "SELECT AVG(luong) FROM nhan_vien",
    }
    for question, sql in expected.items():
        assert shop.run(shop.ask(question).sql).rows == shop.run(sql).rows
