"""A few invented sentences in each script, and pages of them."""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFont, features

from legalocr_plugin.bidi import runs_leftward
from needs import need

FONTS = {
    "eng": "NotoSerif-Regular.ttf",
    "ben": "NotoSerifBengali-Regular.ttf",
    "hin": "NotoSerifDevanagari-Regular.ttf",
    "tel": "NotoSerifTelugu-Regular.ttf",
    "urd": "NotoNastaliqUrdu-Regular.ttf",
}
TEXTS = {
    "ben": [
        "বাদী গত বছর এই জমির দখল চেয়ে মামলা করেছিলেন।",
        "বিচারক সাক্ষীদের কথা শুনে নথি পরীক্ষা করেন।",
        "বিবাদীকে তিন মাসের মধ্যে জমি ছেড়ে দিতে হবে।",
    ],
    "hin": [
        "वादी ने पिछले वर्ष इस भूमि के लिए मुकदमा किया था।",
        "न्यायाधीश ने गवाहों को सुना और कागज देखे।",
        "प्रतिवादी को तीन महीने में भूमि खाली करनी होगी।",
    ],
    "tel": [
        "వాది గత సంవత్సరం ఈ భూమి కోసం దావా వేశారు.",
        "న్యాయమూర్తి సాక్షులను విచారించి పత్రాలు చూశారు.",
        "ప్రతివాది మూడు నెలల్లో భూమిని ఖాళీ చేయాలి.",
    ],
    "urd": [
        "مدعی نے پچھلے سال اس زمین کے لیے دعوی کیا تھا۔",
        "جج نے گواہوں کو سنا اور تمام کاغذات دیکھے۔",
        "دوسرے فریق کو تین ماہ میں زمین خالی کرنی ہوگی۔",
    ],
}


def font(language):
    need(features.check("raqm"), "FriBiDi, with which Pillow shapes text")
    path = need(next(Path("/usr/share/fonts").rglob(FONTS[language]), None), "the Noto fonts")
    return ImageFont.truetype(path, 48)


def page_in(language, lines=None):
    """A line or a word in ASCII is set in a Latin face."""
    page = Image.new("L", (2000, 1400), 255)
    pen = ImageDraw.Draw(page)
    for row, line in enumerate(lines or TEXTS[language]):
        step = -1 if runs_leftward(line) else 1
        x = 1000 - 750 * step
        for word in line.split():
            face = font("eng" if word.isascii() else language)
            pen.text((x, 300 + 130 * row), word, 0, face, "ls" if step > 0 else "rs")
            x += step * (face.getlength(word) + 20)
    page.info["dpi"] = 300, 300
    return page
