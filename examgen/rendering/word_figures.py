"""Figures as the pictures that every version of Word can show."""

from functools import lru_cache
from io import BytesIO

from examgen.rendering.document import Figure
from examgen.rendering.word_styles import EMUS_A_TWIP, twips
from examgen.rendering.word_text import escaped

_DOTS_AN_INCH = 200
_MOST_HEIGHT = twips(220)
_PICTURE = "http://schemas.openxmlformats.org/drawingml/2006/picture"


@lru_cache(maxsize=64)
def rasterised(figure: Figure) -> Figure:
    if figure.format != "svg":
        return figure
    from typst import TypstError

    from examgen.rendering.typst_compiler import compiler, unprintable
    from examgen.rendering.typst_math import quoted

    source = (
        "#set page(width: auto, height: auto, margin: 0pt)\n"
        f'#let sized = image.with(bytes({quoted(figure.data.decode(errors="replace"))}), format: "svg")\n'
        f"#let usual = sized(width: {figure.width}pt)\n"
        # Its proportions alone could ask for gigabytes of pixels.
        "#context if measure(usual).height > 50cm { sized(height: 50cm) } else { usual }"
    )
    try:
        png = compiler().compile(source.encode(), format="png", ppi=_DOTS_AN_INCH)
    except TypstError as error:
        raise unprintable(error) from None
    assert isinstance(png, bytes)
    return figure._replace(data=png, format="png")


def picture_run(picture: Figure, relationship: str, number: int, room: int) -> str:
    from PIL import Image

    with Image.open(BytesIO(picture.data)) as image:
        aspect = image.height / image.width
    width = min(20 * picture.width, room, _MOST_HEIGHT / aspect) * EMUS_A_TWIP
    size = f'cx="{round(width)}" cy="{round(width * aspect)}"'
    names = f'id="{number}" name="Figure {number}" descr="{escaped(picture.description)}"'
    return (
        f"<w:r><w:drawing><wp:inline><wp:extent {size}/><wp:docPr {names}/>"
        '<wp:cNvGraphicFramePr><a:graphicFrameLocks noChangeAspect="1"/></wp:cNvGraphicFramePr>'
        f'<a:graphic><a:graphicData uri="{_PICTURE}"><pic:pic xmlns:pic="{_PICTURE}">'
        f"<pic:nvPicPr><pic:cNvPr {names}/><pic:cNvPicPr/></pic:nvPicPr>"
        f'<pic:blipFill><a:blip r:embed="{relationship}"/><a:stretch><a:fillRect/></a:stretch>'
        f'</pic:blipFill><pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext {size}/></a:xfrm>'
        '<a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr></pic:pic>'
        "</a:graphicData></a:graphic></wp:inline></w:drawing></w:r>"
    )
