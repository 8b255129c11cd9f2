"""The elements of Moodle XML. They are written as text, since ElementTree cannot write CDATA."""

import base64

from examgen.export.cloze import Cloze
from examgen.export.essays import EssayQuestion
from examgen.export.markup import Field
from examgen.language import Lang
from examgen.questions.question import Question

_ATTACHMENTS = 3


def category_xml(question: Question, subcategory: str, lang: Lang) -> bytes:
    names = filter(None, (f"{question.title[lang]} ({question.id})", subcategory))
    # In a category's path, a slash of its own name is doubled.
    path = _verbatim("/".join(name.replace("/", "//") for name in names))
    category = f"<category><text>$course$/top/examgen/{path}</text></category>"
    return f'<question type="category">{category}</question>'.encode()


def cloze_xml(name: str, cloze: Cloze) -> bytes:
    return _question("cloze", name, cloze.text, cloze.solution)


def essay_xml(name: str, essay: EssayQuestion) -> bytes:
    settings = {
        "defaultgrade": f"{essay.part.points:g}",
        "responseformat": "editor",
        "responserequired": int(not essay.is_drawing),
        "responsefieldlines": 5 if essay.is_drawing else 15,
        "attachments": _ATTACHMENTS * essay.is_drawing,
        "attachmentsrequired": 0,
    }
    more = "".join(f"<{tag}>{value}</{tag}>" for tag, value in settings.items())
    more += _field("graderinfo", essay.solution)
    return _question("essay", name, essay.text, essay.solution, more)


def first_name_in(file: bytes) -> str:
    from xml.etree.ElementTree import fromstring

    return fromstring(file).findtext("question/name/text", "")


def _question(type: str, name: str, text: Field, solution: Field, more: str = "") -> bytes:
    return (
        f'<question type="{type}"><name><text>{_verbatim(name)}</text></name>'
        f"{_field('questiontext', text)}{_field('generalfeedback', solution)}{more}</question>"
    ).encode()


def _field(tag: str, field: Field) -> str:
    files = "".join(
        f'<file name="{name}" path="/" encoding="base64">{base64.b64encode(data).decode()}</file>'
        for name, data in field.files.items()
    )
    return f'<{tag} format="html"><text>{_verbatim(field.html)}</text>{files}</{tag}>'


def _verbatim(text: str) -> str:
    """In escaped text, Moodle drops a space between an entity and another or a Chinese character."""
    return f"<![CDATA[{text.replace(']]>', ']]]]><![CDATA[>')}]]>"
