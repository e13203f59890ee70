import pytest

from core.errors import MatchdeskError
from core.readers.files import read_text
from tests.readers.samples import AWAY, HOME

FOREIGN = {
    "Spanish": "23' ¡Gol de Roca! Remata con la derecha.\n40' Tarjeta amarilla para Marsh.",
    "German": "26' Tor für Aldwick! Quill köpft nach einer Ecke ein.\n41' Gelbe Karte für Roca.",
    "French": "12' But ! Quill marque de la tête sur corner.\n40' Carton jaune pour Roca.",
    "Italian": "12' Gol! Quill segna di testa su calcio d'angolo.\n40' Ammonito Roca per un fallo.",
    "Portuguese": "12' Golo! Quill cabeceia ao segundo poste e não perdoa.\n40' Cartão amarelo para Roca.",
    "Dutch": "12' Doelpunt! Quill kopt de bal in het doel.\n40' Gele kaart voor Roca na een overtreding.",
    "Swedish": "12' Mål! Quill nickar in bollen efter en hörna.\n40' Gult kort till Roca för en sen tackling.",
    "Polish": "12' Gol! Quill strzela głową po rzucie rożnym.\n40' Żółta kartka dla Roca za faul.",
    "Turkish": "12' Gol! Quill kafayla topu ağlara gönderdi.\n40' Roca sarı kart gördü.",
    "Welsh": "12' Gôl! Mae Quill yn penio'r bêl i'r rhwyd.\n40' Cerdyn melyn i Roca am drosedd hwyr.",
}
ENGLISH = [
    "12' GOOOAAALLL!!! ⚽️🔥 @JakeSmith_9 1-0 #UTT\n"
    "19' 🟨 Tommo\n58' 🔄 Reed ➡️ Walsh\n90' SCENES 😱 MACCA top bins LIMBS",
    "3' ⚽ José María de la Peña\n9' 🟨 João dos Santos\n20' 🔄 Müller for van der Berg\n30' Gonçalves off, Peña on",
    "3' quill hdr wide frm roca crnr\n9' yc ibarra\n20' soler fk, gk saves\n30' vidal pen 1-0",
    "3' gonzalez to fernandez, wide\n9' rodriguez booked\n20' goal martinez, assist hernandez\n25' perez on",
    "XI: inés roca, luz ibarra, mar soler, noa vidal, ona prat, paz rey, rut sanz, sol toro\n1' kick off",
    "12' yesss smithy ya beauty\n20' gerrin macca lad\n30' wot a worldie m8\n40' lino havin a mare",
    "12' Aye, wee Tam skelps it hame, cannae stop that.\n20' The keeper didnae ken whaur it wis.",
    "12' Golazo! The fans sing “vamos, vamos, que esta noche tenemos que ganar” as Roca runs to the corner flag.\n"
    "20' Quill shoots wide from the edge of the box.",
]


@pytest.mark.parametrize("language", FOREIGN)
@pytest.mark.parametrize("case", [str, str.upper])
def test_other_languages_are_refused_by_name(language, case):
    with pytest.raises(MatchdeskError, match=f"in {language}.*English"):
        read_text(case(FOREIGN[language]), "blog", HOME, AWAY)


@pytest.mark.parametrize("text", ENGLISH)
def test_names_emoji_and_shorthand_are_not_another_language(text):
    assert len(read_text(text, "posts", HOME, AWAY)[0].match.comments) == len(text.splitlines())
