from playwright.sync_api import expect

from armonia.diary.models import Entry, WeighIn
from tests.fixtures.exports import ZIP_PASSWORD, zepp_with_diary


def test_a_wrong_password_keeps_the_chosen_files_and_the_right_one_imports_them(page, person, worker, tmp_path):
    page.route("**/avatar/train/", lambda route: route.fulfill(status=204))
    page.goto(f"/people/{person.pk}/imports/")
    page.set_input_files("#id_files", zepp_with_diary(tmp_path, days=60))
    page.get_by_label("ZIP password").fill("wrong")
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("alert")).to_have_text("The password for export.zip is wrong.")

    page.get_by_label("ZIP password").fill(ZIP_PASSWORD)
    page.get_by_role("button", name="Preview").click()
    expect(page.locator(".answer")).to_contain_text("180 new records")
    page.get_by_text("Weigh-ins: see each new row").click()
    page.get_by_role("button", name="Show more").click()
    expect(page.locator("[data-row]")).to_have_count(60)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    page.get_by_role("button", name="Add these records").click()
    expect(page.locator(".answer")).to_contain_text("180 records were added")
    assert (WeighIn.objects.count(), Entry.objects.count()) == (60, 60)
