import shutil

import pytest

from bdlaw.store.folder import Store
from tests.support.acts import HEAD, bring_in


def move_the_file(backup, data):
    (backup / "bdlaw.sqlite3").replace(data / "bdlaw.sqlite3")


def copy_over_the_file(backup, data):
    shutil.copyfile(backup / "bdlaw.sqlite3", data / "bdlaw.sqlite3")


def move_the_folder(backup, data):
    data.rename(data.with_name("damaged"))
    backup.rename(data)


@pytest.mark.parametrize("restore", [move_the_file, copy_over_the_file, move_the_folder])
def test_a_backup_that_is_put_in_place_is_served_and_stays_sound(cli, samples, request, restore):
    def acts():
        return [act["act_id"] for act in web.get("/api/v1/acts").json()["items"]]

    samples.db.close()
    backup = Store(cli.folder / "backup" / "data")
    bring_in(backup, {1: HEAD + "row: A\n1. Every tide shall come in as it sees fit, and go.\n"})
    backup.db.close()
    web = request.getfixturevalue("web")
    web.post("/crawl/remove", data={"acts": "9006"})
    assert acts() == [9001, 9002, 9003, 9004, 9005]

    restore(backup.folder, cli.data)
    assert acts() == [1] and "Every tide" in web.get("/act/1/section/1").text
    web.post("/crawl/queue", data={"acts": "2"})
    assert [entry["act_id"] for entry in cli.json("queue", "list")] == [1, 2]
    cli.run("verify")
