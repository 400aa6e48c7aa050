from datetime import date

import pytest

from armonia.errors import Refusal
from armonia.imports.readers.day_table import read_day_table
from armonia.tabular import limits
from tests.fixtures.exports import ZEPP_ACTIVITY, ZEPP_BODY, write_zip
from tests.imports.flow import days, run, write
from tests.imports.samples import FIRST, SAMPLES, SECOND, apple, apple_record, workbook


@pytest.fixture
def read(tmp_path):
    return lambda content, *flags: days(write(tmp_path, {"log.csv": content}), *flags)


@pytest.mark.parametrize(
    "sheet",
    [
        "Datum;Gewicht [kg];Kalorien\n14.03.2024;80,5;2.100",
        "Fecha\tPeso\tCalorías\n2024/03/14\t80.5 kg\t2,100 kcal",
        "Date,Weight,Energy\n,kg,kJ\n14-Mar-24,80.5,8786.4",
        'Date,Weight,Calories\n"Thursday, March 14, 2024",12 st 9.47 lb,2 100',
        "date,weightKg,kcal\n45365,80.500,2100\nTotal,80.5,2100",
        "sep=;\nDate;Weight in kg;Calories in;Calories burned\n20240314;80.5;2100;2600",
        "Week,Day,Date,Trend weight,Weight kg,Breakfast kcal,Total kcal\n1,Thu,3/14/24,81,80.5,500,2100",
        "Date,Weight kg,Calories,Notes\n2024-03-14T06:45:00-07:00,80.5,2100,tired, hungry",
        "Дата;Вес, кг;Калории\n14.03.2024;80,5;2100".encode("cp1251"),
        workbook(
            {"Cover": [["My diet"]], "Log": [[], [None, "Date", "kg", "kcal"], [None, date(2024, 3, 14), 80.5, 2100]]}
        ),
    ],
    ids=range(10),
)
def test_own_sheets_as_people_keep_them(read, sheet):
    assert read(sheet) == {FIRST: pytest.approx({"weight_kg": 80.5, "intake_kcal": 2100}, abs=0.002)}


@pytest.mark.parametrize(
    ("sheet", "flags", "day"),
    [
        ("Date,Weight\n2024-03-14,80", ("--weight-unit", "kg"), FIRST),
        ("Date,Weight (kg)\n03/04/2024,80", ("--date-order", "mdy"), "2024-03-04"),
        ("Date,Morning (kg)\n2024-03-14,80", ("--column", "weight_kg=morning (kg)"), FIRST),
        ("2024-03-14,80 kg", ("--column", "weight_kg=#2"), FIRST),
    ],
)
def test_what_a_file_leaves_open_is_refused_with_the_flag_that_settles_it(read, sheet, flags, day):
    with pytest.raises(Refusal, match=flags[0]):
        read(sheet)
    assert read(sheet, *flags) == {day: {"weight_kg": 80}}


def test_calories_in_an_unknown_devices_table_are_not_taken_for_food(read):
    assert read(f"Date,Steps,Distance,Calories\n{FIRST},9000,6.5,2400") == {FIRST: {"steps": 9000}}


def test_flags_do_not_overrule_the_file(read):
    found = read("Date,Weight (kg)\n03/04/2024,80\n13/04/2024,81", "--weight-unit", "lb", "--date-order", "mdy")
    assert found == {"2024-04-03": {"weight_kg": 80}, "2024-04-13": {"weight_kg": 81}}


@pytest.mark.parametrize(
    "row", ["2024-03-15,80,5,2000", "2024-02-30,80,", "2024-03-15,800,", "2098-01-01,80,", ",80,", "2024-03-15,,-5"]
)
def test_a_row_that_cannot_be_right_is_left_out(read, row):
    assert list(read(f"Date,Weight kg,Calories\n{FIRST},80,2000\n{row}")) == [FIRST]


def test_utc_times_land_on_the_local_day_and_day_labels_stay(read, tmp_path):
    body = f"{ZEPP_BODY}\n{SECOND} 02:00:00+0000,80,170,0,0,0,0,0,0,0"
    assert list(read(body, "--timezone", "America/Los_Angeles")) == [FIRST]
    labels = write(tmp_path / "mi", {"a.csv": SAMPLES["mi_fitness"].files["aggregated.csv"]})
    assert list(days(labels, "--timezone", "America/Los_Angeles")) == [FIRST, SECOND]


def test_zepps_old_layouts(tmp_path):
    mislabelled = "type,startTime,sportTime,distance,maxPace,minPace,avgPace,calories"
    files = {
        "a.csv": f"date,lastSyncTime,steps,distance,runDistance,calories\n{FIRST},1710450000,9000,7000,0,225",
        "b.csv": f"{mislabelled}\n1,1710430000,1800,2.3,0.4,5000.0,0.8,337",
        "c.csv": ZEPP_BODY.replace("time", "timestamp") + ",impedance\n1710398700,80,170,0,0,0,0,0,0,0,500",
    }
    # The run's 5,000 steps are in the day's 9,000, which leaves 4,000 at 25 kcal a thousand.
    assert days(write(tmp_path, files)) == {FIRST: {"weight_kg": 80, "active_kcal": 437, "steps": 9000}}


def test_a_workout_alone_is_the_days_activity(read):
    assert read(SAMPLES["zepp"].files["SPORT_1.csv"]) == {FIRST: {"active_kcal": 337}}


def scale(*stands):
    rows = (f"2024-03-{day} 06:30:{n:02}+0000,{kg},{cm},0,0,0,0,0,0,0" for n, (day, kg, cm) in enumerate(stands))
    return "\n".join([ZEPP_BODY, *rows])


def weights(found):
    return [day["weight_kg"] for day in found.values()]


def test_height_tells_a_scales_people_apart_even_where_it_is_missing(read):
    shared = scale((10, 100, "null"), (10, 55, 170), (11, 101, 187), (12, 56, 0), (13, 102, 187))
    with pytest.raises(Refusal, match="--height-cm"):
        read(shared)
    assert weights(read(shared, "--height-cm", 187)) == [100, 101, 102]
    assert weights(read(shared, "--height-cm", 170)) == [55, 56]


def test_two_people_under_one_height_are_never_averaged(read):
    shared = scale(*((day, kg, 187) for day in (10, 11, 12) for kg in (100, 55)))
    with pytest.raises(Refusal, match="--scale-user"):
        read(shared, "--height-cm", 187)
    assert weights(read(shared, "--scale-user", 2)) == [55] * 3


def test_a_lone_jump_is_kept_unless_the_owner_also_weighed_in(read):
    found = read(scale((10, 100, 187), (10, 55, 187), (11, 70, 187), (12, 101, 187), (13, 100, 187)))
    assert weights(found) == [100, 70, 101, 100]


def test_fitbits_repeated_weights_are_doubted(tmp_path):
    rows = "".join(f"2024-03-1{n},{pounds},28,0\n" for n, pounds in enumerate((200, 200, 201)))
    found = run("days", write(tmp_path, {"a.csv": "Body\nDate,Weight,BMI,Fat\n" + rows}))
    assert [row["weight_doubt"] for row in found] == ["", "carried", ""]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "not a known export"),
        (b"\xd0\xcf\x11\xe0\0\0", "Save it as XLSX"),
        (b"PK\x03\x04 cut", "damaged or incomplete ZIP"),
        (ZEPP_ACTIVITY, "holds no weight"),
        (f'Date,kcal,Note\n{FIRST},2000,"big\n{SECOND},2100,\n', "line 2: a quotation mark is never closed"),
        (apple(apple_record("BodyMass", 80, "kg"))[:-20], "cut short"),
        ("Date,kcal\n" + "9" * limits.LINE_CHARACTERS, "far too long"),
    ],
    ids=range(8),
)
def test_what_cannot_be_read_names_the_cause(read, content, cause):
    with pytest.raises(Refusal, match=cause):
        read(content)


@pytest.mark.parametrize(
    ("limit", "cause"),
    [
        ("FILES", "more than 1 files"),
        ("UNPACKED_BYTES", "unpack to more than"),
        ("ZIP_DEPTH", "nested more than"),
        ("RECORDS", "more than 1 records"),
        ("TABLE_BYTES", "larger than the limit"),
        ("WORKBOOK_BYTES", "larger than the limit"),
        ("WORKBOOK_CELLS", "more than 1 cells"),
    ],
)
def test_limits(tmp_path, monkeypatch, limit, cause):
    inner = write_zip(tmp_path / "inner.zip", SAMPLES["sheet"].files | SAMPLES["macrofactor"].files)
    outer = write_zip(tmp_path / "outer.zip", {"inner.zip": inner.read_bytes()})
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(Refusal, match=cause):
        days(outer)


def test_a_day_table_keeps_rows_that_have_only_a_date(tmp_path):
    path = write(tmp_path, {"days.csv": f"date,weight_kg,intake_kcal\n{FIRST},80.125,2000\n{SECOND},,\n"}) / "days.csv"
    assert [(str(day.date), day.weight_kg) for day in read_day_table(path)] == [(FIRST, 80.125), (SECOND, None)]
    path.write_text(f"date,weight_kg\n{FIRST},heavy\n")
    with pytest.raises(Refusal, match="line 2"):
        read_day_table(path)


def test_the_printed_table_reads_back_the_same(tmp_path, read):
    rows = run("days", write(tmp_path / "zepp", SAMPLES["zepp"].files))
    assert (
        read("\n".join(",".join(row) for row in (rows[0], *(each.values() for each in rows)))) == SAMPLES["zepp"].days
    )
