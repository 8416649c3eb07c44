"""Files as people save them give the clean file's rows, or a message that names the cause."""

import gzip
from datetime import datetime

import duckdb
import pandas as pd
import pytest

from ad_effects.errors import InputError
from ad_effects.files import find_inputs, prepare_input

CLEAN = """\
user_id,event_at,creative_id,cost
007,2026-03-04 00:05:00,Café €,1234.5
7,2026-03-14 15:30:00,b,0.25
"""
EXPECTED = [
    ("007", datetime(2026, 3, 4, 0, 5), "Café €", 1234.5),
    ("7", datetime(2026, 3, 14, 15, 30), "b", 0.25),
]
HEADER, FIRST, SECOND = CLEAN.splitlines(keepends=True)


def with_times(first, second):
    text = CLEAN.replace("2026-03-04 00:05:00", f'"{first}"')
    return text.replace("2026-03-14 15:30:00", f'"{second}"')


def with_costs(first, second):
    return CLEAN.replace(",", ";").replace("1234.5", first).replace("0.25", second)


@pytest.fixture
def folder(tmp_path):
    path = tmp_path / "Bob's [data]"
    (path / "scratch").mkdir(parents=True)
    return path


def read(folder, select="#1, #2::timestamp, #3, #4::double", name="impressions", **variables):
    relation = prepare_input(name, find_inputs(folder)[0][name], folder / "scratch", variables)
    return duckdb.sql(f"select {select} from {relation} order by 1").fetchall()


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace("user_id", "User ID"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", ",\n"),
        HEADER + FIRST.replace("\n", "\r\n") + SECOND.strip(),
        "Ad report,,,\nfrom,March,to,April,by,day\n\n" + CLEAN,
        HEADER + "\n" + FIRST + ",,,\n  \n" + HEADER + SECOND + "\n\n",
        with_times("04/03/2026 00:05", "14/03/2026 15:30"),
        with_times("3/4/26 12:05 AM", "3/14/26 3:30 PM"),
        with_times("04.03.2026 00:05:00", "14.03.2026 15:30:00"),
        with_times("Wednesday, March 4th, 2026 12:05 am", "Sat 14-Mar-2026 15:30"),
        with_times("2026/3/4 0:05", "2026-03-14 03:30:00 PM"),
        with_times("46085.003472222", "46095.645833333"),
        with_costs("1.234,50 €", "0,25 €"),
        with_costs("$1,234.50", "$0.25"),
    ],
)
def test_spellings(folder, text):
    (folder / "Impressions.CSV").write_text(text, encoding="utf-8", newline="")
    assert read(folder) == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings_and_gzip(folder, encoding):
    (folder / "impressions.csv.gz").write_bytes(gzip.compress(CLEAN.encode(encoding)))
    assert read(folder) == EXPECTED


def test_an_accent_far_down_a_windows_file(folder):
    (folder / "impressions.csv").write_text(HEADER + SECOND * 80_000 + FIRST, encoding="cp1252")
    assert read(folder)[:2] == EXPECTED


def test_a_workbook_with_a_cover_sheet_and_two_of_data(folder):
    table = pd.DataFrame(EXPECTED, columns=HEADER.strip().split(","))
    with pd.ExcelWriter(folder / "impressions.xlsx") as workbook:
        pd.DataFrame({"Notes": ["March"]}).to_excel(workbook, sheet_name="Cover")
        table[:1].to_excel(workbook, sheet_name="1", index=False, startrow=2)
        table[1:].assign(user_id=7).to_excel(workbook, sheet_name="2", index=False)
    assert read(folder) == EXPECTED


def test_daily_files_settle_each_others_dates(folder):
    days = folder / "impressions"
    days.mkdir()
    (days / "1.csv").write_text(HEADER + "007,04/03/2026 00:05,Café €,1234.5\n", encoding="utf-8")
    (days / "2.csv").write_text("Cost;User ID;Event At;Creative ID\n0.25;7;14/03/2026 15:30;b\n")
    (days / "3.csv").write_text("")
    assert read(folder) == EXPECTED


@pytest.mark.parametrize(
    ("text", "expected"),
    [("1,200\na,b,c,y,d,9,35", 1200), ("1.200\na,b,c,y,d,9,35", 1200), ("1.5", 1.5)],
)
def test_a_mark_before_three_digits_of_a_count_is_for_thousands(folder, text, expected):
    header = "experiment_id,arm,target_segment,is_targeted,outcome,responders,users\n"
    value, _, rest = text.partition("\n")
    (folder / "cell_counts.csv").write_text(f'{header}a,b,c,y,d,9,"{value}"\n{rest}')
    assert (expected,) in read(folder, "users::double", "cell_counts")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (with_times("03/04/2026", "05/04/2026"), "03/04/2026.*date format"),
        (with_costs("1,234", "2"), "1,234.*decimals or for thousands"),
        (CLEAN + "8,2026-03-15,a,b,0.5\n", "(?s)impressions.csv.*Line: 4"),
        (CLEAN.replace("cost", "user_id"), "same name"),
        ("", "is empty"),
    ],
)
def test_what_cannot_be_read_is_named(folder, text, cause):
    (folder / "impressions.csv").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=cause):
        read(folder)


def test_a_date_format_settles_the_order(folder):
    (folder / "impressions.csv").write_text(with_times("03/04/2026", "05/04/2026"), "utf-8")
    found = read(folder, "event_at", ad_effects_date_format="%d/%m/%Y")
    assert found == [("03/04/2026",), ("05/04/2026",)]


def test_floats_as_ids_and_whole_thousands(folder):
    rows = '1.0,2026-03-04,1.0,"1,500"\n20.0,2026-03-04,1.5,12\n'
    (folder / "impressions.csv").write_text(HEADER + rows)
    assert read(folder, "#1, #3, #4::double") == [("1", "1.0", 1500), ("20", "1.5", 12)]


def test_two_files_for_one_input(folder):
    (folder / "visits.csv").touch()
    (folder / "visits.parquet").touch()
    with pytest.raises(InputError, match="Keep one"):
        find_inputs(folder)
