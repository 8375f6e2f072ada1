"""Two branches edit one formatted workbook with formulas. Git merges them, and LibreOffice is the judge."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from openpyxl import Workbook, load_workbook
from openpyxl.styles import Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

MONEY = "#,##0.00"
YELLOW = "FFFFFF00"

# Each item has its id, its count and its price.
BASE = [("axe", 1, 10), ("bow", 2, 20), ("hoe", 3, 30), ("net", 4, 40), ("oar", 5, 50)]
OURS = [("axe", 1, 10), ("awl", 6, 60), ("bow", 2, 25), ("hoe", 3, 30), ("net", 4, 40), ("oar", 5, 50)]
THEIRS = [("axe", 1, 10), ("bow", 7, 20), ("hoe", 3, 30), ("saw", 8, 80), ("oar", 5, 50)]
MERGED = [("axe", 1, 10), ("awl", 6, 60), ("bow", 7, 25), ("hoe", 3, 30), ("saw", 8, 80), ("oar", 5, 50)]

PROJECT = """format = 1
skip = ["stock.xlsx#Summary", "stock.xlsx#Tax"]

[tables.Item]
source = "stock.xlsx#Item"
key = "id"
header_row = 2
columns = { id = "String", grade = "Option<String>", count = "u32", price = "f64", worth = "f64" }
"""


def write(path, items, has_grade=False, has_tax=False):
    """Saves one version. Its formulas are as a spreadsheet program would have kept them."""
    book = Workbook()
    sheet = book.active
    sheet.title = "Item"
    grade = ["grade"] if has_grade else []
    headers = ["id", *grade, "count", "price", "worth"]
    count, price, worth = (get_column_letter(headers.index(name) + 1) for name in headers[-3:])
    sheet.append(["Stock"])
    sheet.merge_cells(f"A1:{worth}1")
    sheet.append(headers)
    for cell in sheet[2]:
        cell.font = Font(bold=True)
    rows = {}
    for row, (name, *numbers) in enumerate(items, 3):
        rows[name] = row
        sheet.append([name, *grade, *numbers, f"={count}{row}*{price}{row}"])
        sheet[f"{worth}{row}"].number_format = MONEY
        if name == "saw":
            sheet[f"A{row}"].fill = PatternFill("solid", fgColor=YELLOW)
    last = len(items) + 2
    limit = DataValidation(type="whole", operator="lessThan", formula1="100")
    limit.add(f"{count}3:{count}{last}")
    sheet.add_data_validation(limit)
    book.create_named_range("Worth", sheet, f"${worth}$3:${worth}${last}")

    summary = book.create_sheet("Summary")
    summary.append(["total", "=SUM(Worth)"])
    summary.append(["pieces", f"=SUM(Item!{count}3:{count}{last})"])
    summary.append(["hoe", f"=Item!{worth}{rows['hoe']}"])
    if has_tax:
        book.create_sheet("Tax").append(["saw", f"=Item!{worth}{rows['saw']}/10"])
    book.save(path)


def resave(work, folder, *paths):
    """Has LibreOffice open some workbooks, and save them into a folder."""
    profile = f"-env:UserInstallation={(work / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", folder, *paths]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def merge(repository, versions):
    def run(line):
        subprocess.run(line.split(), cwd=repository, check=True)

    def commit(version):
        shutil.copy(versions / f"{version}.xlsx", repository / "stock.xlsx")
        run("git add -A")
        run(f"git commit -q -m {version}")

    repository.mkdir()
    (repository / "sheetc.toml").write_text(PROJECT)
    run("git init -q -b main")
    run("git config user.name Test")
    run("git config user.email test@example.com")
    run("sheetc git-setup")
    commit("base")
    run("git switch -q -c topic")
    commit("theirs")
    run("git switch -q main")
    commit("ours")
    run("git merge -q --no-edit topic")


def expect(what, found, wanted):
    if found != wanted:
        raise SystemExit(f"{what}: expected {wanted}, found {found}")


def judge(path):
    book = load_workbook(path, data_only=True)
    sheet = book["Item"]
    rows = [(name, *rest) for name, _, *rest in sheet.iter_rows(min_row=3, values_only=True)]
    expect("items", rows, [(name, count, price, count * price) for name, count, price in MERGED])
    total = sum(count * price for _, count, price in MERGED)
    pieces = sum(count for _, count, _ in MERGED)
    expect("summary", [cell.value for cell in book["Summary"]["B"]], [total, pieces, 90])
    expect("their new tab", book["Tax"]["B1"].value, 64)
    expect("their colour", sheet["A7"].fill.fgColor.rgb, YELLOW)
    expect("their number format", sheet["E7"].number_format, MONEY)
    expect("the title", [str(merged) for merged in sheet.merged_cells.ranges], ["A1:E1"])
    expect("the validation", [str(it.sqref) for it in sheet.data_validations.dataValidation], ["C3:C8"])


def main(work):
    os.environ.update(GIT_CONFIG_GLOBAL=os.devnull, GIT_CONFIG_NOSYSTEM="1")
    for name in ["GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"]:
        os.environ.pop(name, None)
    write(work / "base.xlsx", BASE)
    write(work / "ours.xlsx", OURS, has_grade=True)
    write(work / "theirs.xlsx", THEIRS, has_tax=True)
    # Each version then has stored results, which the merge must not leave stale.
    resave(work, work / "saved", *work.glob("*.xlsx"))
    repository = work / "repository"
    merge(repository, work / "saved")
    resave(work, work / "opened", repository / "stock.xlsx")
    judge(work / "opened/stock.xlsx")
    shutil.copy(work / "opened/stock.xlsx", repository)
    subprocess.run(["sheetc", "check", "--deny-warnings", repository], check=True)


with tempfile.TemporaryDirectory() as folder:
    main(Path(folder))
