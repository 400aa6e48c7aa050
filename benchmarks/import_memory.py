"""Peak memory of `armonia days` on a simulated 1 GB Apple Health export, and on a ZIP that is past the limits."""

import os
import subprocess
import sys
import tempfile
import zipfile
from datetime import date, timedelta
from pathlib import Path

RECORD = (
    '<Record type="HKQuantityTypeIdentifier{kind}" sourceName="{origin}" sourceVersion="10.1" device="&lt;HKDevice: '
    '0x283f1c0a0&gt;, name:Apple Watch, manufacturer:Apple Inc., model:Watch, hardware:Watch6,2, software:10.1&gt;" '
    'unit="{unit}" creationDate="{at}" startDate="{at}" endDate="{at}" value="{value}"/>\n'
)
KINDS = [
    ("HeartRate", "Watch", "count/min", 70),
    ("ActiveEnergyBurned", "Watch", "Cal", 3.1),
    ("BasalEnergyBurned", "Watch", "Cal", 11.2),
    ("StepCount", "Watch", "count", 60),
    ("StepCount", "Phone", "count", 50),
]


def write_apple(path: Path, size: int = 10**9) -> None:
    times = [f"DAY {minute // 60:02}:{minute % 60:02}:00 +0100" for minute in range(0, 1440, 10)]
    one_day = "".join(RECORD.format(kind=k, origin=o, unit=u, value=v, at=at) for k, o, u, v in KINDS for at in times)
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("apple_health_export/export.xml", "w") as xml,
    ):
        xml.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<HealthData locale="en_GB">\n')
        for number in range(size // len(one_day)):
            xml.write(one_day.replace("DAY", str(date(2014, 1, 1) + timedelta(days=number))).encode())
        xml.write(b"</HealthData>\n")


def write_many_files(path: Path) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for number in range(200_000):
            archive.writestr(f"{number:020}.csv", "")


def measure(path: Path) -> str:
    with tempfile.TemporaryFile() as out:
        child = subprocess.Popen([sys.executable, "-m", "armonia", "days", str(path)], stdout=out)
        _pid, status, usage = os.wait4(child.pid, 0)
        out.seek(0)
        outcome = "refused" if status else f"{len(out.readlines()) - 1} days"
    peak_mb = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    return f"{path.name}: {outcome}, peak {peak_mb:.0f} MB, {usage.ru_utime + usage.ru_stime:.1f} CPU s"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name, write in (("apple.zip", write_apple), ("many-files.zip", write_many_files)):
            write(Path(folder) / name)
            print(measure(Path(folder) / name), flush=True)


if __name__ == "__main__":
    main()
