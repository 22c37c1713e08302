"""A class's files are found and read, in the forms in which they reach a teacher."""

import base64
import warnings
from email.message import EmailMessage
from pathlib import Path

import pytest

import gin_widget as gin
from tests.samples import short_record

pytestmark = pytest.mark.usefixtures("in_tmp")


def hand_in(pupil):
    gin.Exercise("789h", name="Runs").answer("yes")
    return str(gin.answers().hand_in(pupil))


def mail_of(body, *attachments, **how):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "pupil@example.org", "Homework"
    mail.set_content(body, **how)
    for attachment in attachments:
        if isinstance(attachment, bytes):
            mail.add_attachment(attachment, "application", "octet-stream", filename="work")
        else:
            mail.add_attachment(attachment)
    return mail


def as_html(text):
    return "".join(f'<div dir="ltr">&gt;&nbsp;{line}<br></div>\n' for line in text.splitlines())


def with_html_too(text):
    mail = mail_of(text, cte="base64")
    mail.add_alternative(as_html(text), subtype="html", cte="quoted-printable")
    return mail


MAILS = {
    "base64": lambda text: mail_of(text, cte="base64"),
    "quoted-printable": lambda text: mail_of(text.replace("\n", "\xa0"), cte="quoted-printable"),
    "UTF-16": lambda text: mail_of(text, charset="utf-16", cte="base64"),
    "HTML only": lambda text: mail_of(as_html(text), subtype="html", cte="base64"),
    "both bodies": with_html_too,
    "attached": lambda text: mail_of("See the file.", b"\x89PNG\x00\xff", text.encode("utf-16")),
    "forwarded": lambda text: mail_of("From Zoë.", mail_of(text, cte="base64")),
    "forwarded as a file": lambda text: mail_of("Hi", bytes(mail_of(text, cte="base64"))),
    "forwarded in base64": lambda text: (
        b"Content-Type: message/rfc822\nContent-Transfer-Encoding: base64\n\n"
        + base64.encodebytes(bytes(mail_of(text)))
    ),
    "a web form": lambda text: as_html(text).encode(),
    "rich text": lambda text: ("{\\rtf1 " + text.replace("\n", "\\par\n") + "}").encode("cp1252"),
    "a note in Russian": lambda text: f"Иван <3\n{text}".encode("cp1251", "replace"),
}


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
@pytest.mark.parametrize("as_sent", MAILS.values(), ids=MAILS)
def test_answers_are_read_from_a_mail(as_sent, line_end):
    text = hand_in("Zoë")
    Path("saved.eml").write_bytes(bytes(as_sent(text)).replace(b"\n", line_end))
    results = gin.class_results(".")
    assert results.rows() == gin.class_results(text).rows()
    assert (results.unreadable, results.replaced) == ([], [])


def test_a_mailbox_is_read_whole_whether_saved_or_pasted():
    mails = (mail_of(hand_in(pupil), cte="base64") for pupil in ("Ann", "Bo"))
    mailbox = "\n".join(mail.as_string(unixfrom=True) for mail in mails)
    Path("inbox.mbox").write_text(mailbox, encoding="utf-8")
    for source in ("inbox.mbox", mailbox):
        assert gin.class_results(source).pupils == ["Ann", "Bo"]


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


def test_pupils_subfolders_are_read_and_a_bad_file_is_named_with_its_folder():
    write("5b [2030]/ann.txt", hand_in("Ann"))
    write("5b [2030]/Bo/week 1/work.txt", hand_in("Bo"))
    write("5b [2030]/Cy/work.txt", "I forgot.")
    for where in ("5b [2030]", "5b [2030]/*", "5b [2030]/**/*.txt"):
        results = gin.class_results(where)
        assert results.pupils == ["Ann", "Bo"]
        assert results.unreadable == ["Cy/work.txt: It holds no answers."]


def save_records(*names):
    record = short_record()
    for name in names:
        record.tags["Event"] = name
        write(name, record.dumps())


def loaded(where):
    return [record.tags["Event"] for record in gin.load_all(where)]


@pytest.mark.parametrize("where", [".", "*", "**/*.gin"])
def test_what_a_program_keeps_for_itself_is_not_collected(where, monkeypatch):
    monkeypatch.setenv("GIN_WIDGET_HOME", "kept")
    folders = (".ipynb_checkpoints", "Bo/__MACOSX", "gin-widget-data/drafts", "kept/pads", "env")
    save_records("a.gin", "Bo/b.gin", "Bo/._b.gin", *(f"{folder}/c.gin" for folder in folders))
    write("env/pyvenv.cfg", "")
    Path("Bo/round again").symlink_to(Path.cwd())
    assert sorted(loaded(where)) == ["Bo/b.gin", "a.gin"]
    assert (loaded("kept"), loaded("Bo/._b.gin")) == (["kept/pads/c.gin"], ["Bo/._b.gin"])


@pytest.mark.parametrize("folder", ["Club [2030]", "Who?", "5*", "[a-c]"])
def test_a_folders_own_name_is_no_pattern(folder, monkeypatch):
    names = [f"{folder}/week [1] a.gin", f"{folder}/week 2.gin"]
    save_records(*names, "Club 2/x.gin", "Whom/x.gin", "55/x.gin", "b/x.gin")
    assert sorted(loaded(f"{folder}/*.gin")) == sorted(names)
    monkeypatch.chdir(folder)
    assert sorted(loaded("*.gin")) == sorted(names)
    assert (loaded("week [1]*"), loaded("week [2-3].gin")) == (names[:1], names[1:])


def saved_with(name, encoding):
    record = short_record()
    record.tags["South"] = name
    return record.dumps().encode(encoding)


@pytest.mark.parametrize("name", ["José", "Jürgen Weiß", "O’Brien", "Zoë", "Søren", "João Núñez"])
def test_a_western_name_in_a_windows_file_is_read_as_written(name):
    with warnings.catch_warnings():
        warnings.simplefilter("error" if name in ("José", "Jürgen Weiß", "O’Brien") else "ignore")
        assert gin.loads(saved_with(name, "cp1252")).tags["South"] == name


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", "Łukasz Paweł Dvořák Kučera Győző Kamiński"),
        ("cp1251", "Иван Ян Олексій"),
        ("cp1253", "Νίκος"),
        ("cp1254", "Ayşe"),
        ("cp1255", "דוד"),
        ("cp1256", "محمد"),
        ("cp1257", "Jānis Eglė"),
        ("cp850", "José Jörg Müller"),
        ("mac_roman", "José Zoë"),
        ("shift_jis", "田中 さくら"),
        ("gbk", "王伟"),
        ("euc_kr", "김민수"),
    ],
)
def test_a_name_in_another_code_page_is_never_garbled_in_silence(encoding, names):
    for name in names.split():
        with (
            warnings.catch_warnings(action="error"),
            pytest.raises(
                (gin.GinError, UserWarning), match=r"line \d+: .*be sure of its encoding.*UTF-8"
            ),
        ):
            gin.loads(saved_with(name, encoding))


def test_a_name_that_is_plainly_garbled_is_refused():
    with pytest.raises(gin.GinError, match=r"Èâàí.*Save it as UTF-8"):
        gin.loads(saved_with("Иван", "cp1251"))


@pytest.mark.parametrize("name", ["Zoë", "Иван", "王伟"])
def test_a_stray_byte_in_utf8_is_refused_by_its_word(name):
    with pytest.raises(gin.GinError, match=r"line \d+: .*Caf\ufffd.* has a byte from another"):
        gin.loads(saved_with(f"{name} Cafe", "utf-8").replace(b"Cafe", b"Caf\xe9"))
