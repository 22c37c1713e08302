"""Many records in one file, or in a zip."""

import base64
import io
import re
import zipfile
from pathlib import Path

import pytest

import gin_widget as gin
from gin_widget.library import search
from gin_widget.records import zips
from gin_widget.storage.drafts import DRAFTS
from tests.samples import CLUB
from tests.widgets.wire import Wire


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    (folder := tmp_path / "club").mkdir()
    monkeypatch.chdir(folder)


def evening():
    records = [gin.Record(gin.deal(dealer=1, seed=seed).play("pass")) for seed in range(3)]
    for record, name in zip(records, ("Ana", "Zoë", "Cy"), strict=True):
        record.tags["South"], record.title = name, f"Table {{{name}\n=====\nHand 3"
        record.mainline[0].comment = '\n[Next record]\n[Format "gin 1"]\n'
    return records


def zip_of(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def texts(records):
    return [record.dumps() for record in records]


def library(wire):
    wire.command("tab", tab="file")
    return {one[2]: one[1] for one in wire.scene["study"]["tab"]["content"]["entries"]}


@pytest.mark.parametrize("name", ["club.gin", "club.zip"])
def test_what_is_saved_together_is_read_back_wherever_records_are_taken(name):
    gin.save_all(records := [*evening(), gin.Record(rules=CLUB), gin.Record()], name)
    assert texts(gin.load_all(name)) == texts(records)
    with pytest.raises(gin.GinError, match=rf"{name} holds 5 records. gin.load_all\('{name}'\)"):
        gin.load(name)
    gin.save_all(records[:3], name)
    assert {row["player"] for row in gin.standings(name).rows()} == {"Ana", "Zoë", "Cy"}
    assert gin.progress(name, player="zoë").matches == 1
    assert gin.rating(name, player="Cy").rows() == gin.rating(records[:3], player="Cy").rows()
    assert [path.name for path in Path().iterdir()] == [name]


def test_one_record_saved_that_way_is_a_plain_file():
    gin.save_all(records := evening()[:1], "one.gin")
    assert Path("one.gin").read_text("utf-8") == records[0].dumps()


@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_files_that_were_run_together_are_told_apart(mark):
    pad = gin.ScorePad(names=("Ana", "Ben"))
    pad.add("Ana", 5)
    records = [pad.record, evening()[0], gin.Record(gin.deal(seed=1))]
    records[1].title = "Table two"
    Path("all.gin").write_text(
        "".join(mark + one.dumps() for one in records), "utf-8", newline="\r\n"
    )
    assert texts(gin.load_all("all.gin")) == texts(records)


def test_a_tag_out_of_place_begins_no_record():
    with pytest.raises(gin.GinError, match=r"Tags go above.*\[Next record\]"):
        gin.loads(evening()[0].dumps() + '[Date "tomorrow"]\n')


def test_an_error_names_the_record_and_its_line_in_the_file():
    gin.save_all(evening(), "club.gin")
    lines = Path("club.gin").read_text("utf-8").split("\n")
    at = [at for at, line in enumerate(lines) if line.startswith("South pass")][1]
    lines[at] = "South discard Zz"
    Path("club.gin").write_text(text := "\n".join(lines), "utf-8")
    Path("club.zip").write_bytes(zip_of({"May/all.gin": text}))
    for name, called in (("club.gin", "club.gin"), ("club.zip", "club.zip, May/all.gin")):
        with pytest.raises(gin.GinError, match=f"^{called}, record 2: line {at + 1}: "):
            gin.load_all(name)


def test_zips_from_macos_and_windows_read_like_clean_ones():
    first, second, _ = records = evening()
    first.tags["South"] = "You"
    mac = zip_of(
        {
            "club/": "",
            "club/ZoeXX.gin": second.dumps(),
            "club/Ann.gin": first.dumps(),
            "club/.DS_Store": b"\0",
            "__MACOSX/club/._Ann.gin": b"\0\5\26\7",
        }
    ).replace(b"ZoeXX", "Zoe\u0308".encode())
    windows = zip_of(
        {
            "club\\ZoX.GIN": second.dumps().replace("\n", "\r\n").encode("utf-16"),
            "club\\Ann.gin": first.dumps().encode("utf-8-sig"),
            "club\\Thumbs.db": b"\0",
        }
    ).replace(b"ZoX", "Zoë".encode("cp437"))
    for data in (mac, windows):
        Path("club.zip").write_bytes(data)
        found = gin.load_all("club.zip")
        assert texts(found) == texts(records[:2])
        assert [record.document.stem for record in found] == ["Ann", "Zoë"]
        assert {row["player"] for row in gin.standings("club.zip").rows()} == {"Ann", "Zoë"}


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: zip_of({"big.gin": bytes(zips.MOST_UNPACKED + 1)}), "at most 50 MB"),
        (lambda: zip_of({f"{n}.gin": "" for n in range(10_001)}, 0), "at most 10,000 files"),
        (lambda: zip_of({"a.gin": "text"})[:-9], "damaged"),
        (lambda: zip_of({"a.gin": "text"}, zipfile.ZIP_BZIP2), "unusual"),
        (lambda: zip_of({"a.jpg": "text"}), "no .gin file"),
    ],
)
def test_a_zip_that_will_not_do_is_refused_with_its_cause(make, cause):
    Path("club.zip").write_bytes(make())
    with pytest.raises(gin.GinError, match=f"club.zip: .*{cause}"):
        gin.load_all("club.zip")
    assert re.search(cause, Wire(gin.Study()).command("open", name="club.zip"))


def test_a_record_is_saved_in_its_own_place_whatever_has_happened_to_the_others():
    gin.save_all(records := evening(), "club.gin")
    wire = Wire(study := gin.Study())
    wire.command("open", name=library(wire)["club.gin, record 2"])
    study.record.rounds[0].comment = "Mine."
    records[2].rounds[0].comment = "Theirs."
    gin.save_all(records[1:], "club.gin")
    kept = set(DRAFTS.keys())
    assert wire.command("save", name="club") is None
    assert "record 1 of" in wire.scene["notice"]
    assert [one.rounds[0].comment for one in gin.load_all("club.gin")] == ["Mine.", "Theirs."]
    (left_out,) = DRAFTS.all()
    assert (len(kept), gin.loads(left_out.text)) == (2, records[0])


def test_unsaved_work_comes_back_to_its_own_record_only():
    gin.save_all([evening()[0], evening()[0]], "club.gin")
    gin.load_all("club.gin")[1].rounds[0].comment = "Mine."
    studies = [gin.Study(record) for record in gin.load_all("club.gin")]
    assert [study.record.rounds[0].comment for study in studies] == ["", "Mine."]
    studies[1].record.save("club.gin")
    assert [one.rounds[0].comment for one in gin.load_all("club.gin")] == ["", "Mine."]


@pytest.mark.parametrize("name", ["club.gin", "club.zip"])
def test_no_one_record_writes_over_a_file_of_several(name):
    gin.save_all(evening(), name)
    mine, theirs = gin.load_all(name)[0], gin.load_all(name)
    theirs[0].title = "Changed elsewhere"
    gin.save_all(theirs, name)
    before = Path(name).read_bytes()
    for record in (mine, gin.Record(gin.deal(seed=9))):
        with pytest.raises(gin.GinError, match="another name"):
            record.save(name)
        wire = Wire(gin.Study(record))
        for action in ("save", "replace", "keep both"):
            wire.command(action, name=name)
    assert Path(name).read_bytes() == before


def test_a_records_text_is_not_saved_under_the_name_of_a_zip():
    with pytest.raises(gin.GinError, match="To write a zip"):
        gin.Record(gin.deal(seed=7)).save("new.zip")


def test_a_zip_with_other_files_in_it_is_not_written_over():
    Path("club.zip").write_bytes(zip_of({"a.gin": evening()[0].dumps(), "photo.jpg": "x"}))
    with pytest.raises(gin.GinError, match="other files"):
        gin.save_all(gin.load_all("club.zip"), "club.zip")


def test_an_uploaded_zip_is_listed_and_searched_and_never_written():
    data = zip_of({f"{one.names[0]}.gin": one.dumps() for one in evening()})
    wire = Wire(study := gin.Study())
    wire.command("upload", name="club.zip", data=base64.b64encode(data).decode())
    wire.command("search", text="zoe")
    (name,) = library(wire).values()
    assert wire.command("open", name=name) is None
    assert (study.record.names[0], [*Path().iterdir()]) == ("Zoë", [])


@pytest.mark.parametrize(
    "rules", [gin.Rules(target=60), gin.Rules(target=40, hollywood=True, gin_boxes=1)]
)
@pytest.mark.parametrize("typed", [False, True])
def test_the_librarys_score_is_the_matchs_own_at_every_hand(rules, typed):
    match, bot, seen = gin.Match(rules, 4, score=(0, 15)), gin.bot("standard"), []
    while True:
        seen.append(match)
        while not match.position.outcome:
            match = match.play(bot(match.position.view(match.position.turn)))
        seen.append(match)
        if match.result:
            break
        match = match.next_round()
    for number, match in enumerate(seen):
        text = gin.Record(match).dumps()
        (path := Path(f"{number}.gin")).write_text(re.sub("Result.*", "", text) if typed else text)
        (entry,) = search.search([path], "")
        assert (
            ", {} to {}".format(*match.result.totals if match.result else match.score)
            in entry.details
        )


def test_a_zip_that_understates_a_files_size_is_not_unpacked_past_it():
    data = zip_of({"big.gin": bytes(1_000_000)})
    size = (1_000_000).to_bytes(4, "little")
    Path("club.zip").write_bytes(data.replace(size, (10).to_bytes(4, "little")))
    with pytest.raises(gin.GinError, match="damaged"):
        gin.load_all("club.zip")


@pytest.mark.parametrize("name", ["club.gin", "club.zip"])
def test_last_weeks_matches_are_kept_when_the_name_is_used_again(name):
    last_week = [gin.Record(gin.deal(dealer=1, seed=seed).play("pass")) for seed in (1, 2)]
    gin.save_all(last_week, name)
    gin.save_all([gin.deal(seed=seed).play("take") for seed in (3, 4)], name)
    assert {draft.text for draft in DRAFTS.all()} == {record.dumps() for record in last_week}
