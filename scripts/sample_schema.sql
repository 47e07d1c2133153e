CREATE TABLE danh_muc (
  id INTEGER PRIMARY KEY,
  ten_danh_muc TEXT NOT NULL UNIQUE
);

CREATE TABLE nha_cung_cap (
  id INTEGER PRIMARY KEY,
  ten_nha_cung_cap TEXT NOT NULL,
  quoc_gia TEXT NOT NULL
);

CREATE TABLE san_pham (
  id INTEGER PRIMARY KEY,
  ten_san_pham TEXT NOT NULL,
  danh_muc_id INTEGER NOT NULL REFERENCES danh_muc (id),
  nha_cung_cap_id INTEGER NOT NULL REFERENCES nha_cung_cap (id),
  gia_ban INTEGER NOT NULL,
  ton_kho INTEGER NOT NULL
);

CREATE TABLE khach_hang (
  id INTEGER PRIMARY KEY,
  ho_ten TEXT NOT NULL,
  tinh TEXT NOT NULL,
  gioi_tinh TEXT NOT NULL,
  ngay_sinh DATE,
  email TEXT,
  hang_thanh_vien TEXT NOT NULL,
  ngay_dang_ky DATE NOT NULL
);

CREATE TABLE cua_hang (
  id INTEGER PRIMARY KEY,
  ten_cua_hang TEXT NOT NULL,
  dia_chi TEXT NOT NULL,
  thanh_pho TEXT NOT NULL
);

CREATE TABLE nhan_vien (
  id INTEGER PRIMARY KEY,
  ho_ten TEXT NOT NULL,
  chuc_vu TEXT NOT NULL,
  luong INTEGER NOT NULL,
  ngay_vao_lam DATE NOT NULL,
  cua_hang_id INTEGER NOT NULL REFERENCES cua_hang (id),
  quan_ly_id INTEGER REFERENCES nhan_vien (id),
  mat_khau TEXT NOT NULL
);

CREATE TABLE don_hang (
  id INTEGER PRIMARY KEY,
  khach_hang_id INTEGER NOT NULL REFERENCES khach_hang (id),
  nhan_vien_id INTEGER NOT NULL REFERENCES nhan_vien (id),
  ngay_dat DATE NOT NULL,
  trang_thai TEXT NOT NULL,
  phuong_thuc_thanh_toan TEXT NOT NULL,
  tong_tien INTEGER NOT NULL
);

CREATE TABLE chi_tiet_don_hang (
  don_hang_id INTEGER NOT NULL REFERENCES don_hang (id),
  san_pham_id INTEGER NOT NULL REFERENCES san_pham (id),
  so_luong INTEGER NOT NULL,
  don_gia INTEGER NOT NULL,
  PRIMARY KEY (don_hang_id, san_pham_id)
);

CREATE TABLE danh_gia (
  id INTEGER PRIMARY KEY,
  san_pham_id INTEGER NOT NULL REFERENCES san_pham (id),
  khach_hang_id INTEGER NOT NULL REFERENCES khach_hang (id),
  so_sao INTEGER NOT NULL,
  nhan_xet TEXT,
  ngay_danh_gia DATE NOT NULL
);
