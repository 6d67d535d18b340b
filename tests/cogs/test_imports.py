import io

import pytest
from pypdf import PdfReader

PASTED = """Navy Lieutenant Ilse Brandvold  7A8B96  Age 26
2 terms   Cr15,000
Pilot-2, Vacc Suit-1, Xenoarchaeology-1
Hums while she works.
"""


@pytest.fixture
async def table(table):
    await table.play("traveller")
    return table


async def test_a_pasted_character_is_previewed_then_waits_for_a_referee(table):
    form = await table.alice.slash("character import")
    await table.restart()
    preview = await table.alice.submit(form, PASTED)
    assert preview.private
    assert "do not know, kept as written: Xenoarchaeology" in preview.text
    assert "Hums while she works" in preview.text
    waiting = await table.alice.click(preview, "Save")
    assert "waiting for a referee" in (await table.alice.slash("sheet")).text
    assert "waits for a referee" in (await table.alice.slash("next")).text
    assert "Only a referee" in (await table.alice.click(waiting, "Approve")).text
    review = await table.referee.click(await table.referee.slash("next"), "Review Ilse")
    await table.referee.click(review, "Approve")
    assert "replaced" in waiting.card.text
    sheet = await table.alice.sheet()
    assert (sheet["name"], sheet["career"], sheet["imported"], sheet["rolls"]) == ("Ilse Brandvold", "Navy", True, [])
    assert sheet["skills"] == {"Pilot": 2, "Vacc Suit": 1, "Xenoarchaeology": 1}
    assert "3, 4 +1 Xenoarchaeology" in (await table.alice.slash("check", skill="xenoarchaeology", dice=[3, 4])).text


async def test_a_rejected_import_leaves_nothing(table):
    preview = await table.alice.slash("character import", file=("ilse.txt", PASTED.encode()))
    await table.referee.click(await table.alice.click(preview, "Save"), "Reject")
    assert "Nobody yet" in (await table.alice.slash("character list")).text


async def test_a_file_from_notepad_works_and_other_files_name_the_cause(table):
    notepad = PASTED.replace("\n", "\r\n").encode("utf-8-sig")
    assert "Ilse Brandvold" in (await table.alice.slash("character import", file=("a.txt", notepad))).text
    assert "UTF-8" in (await table.alice.slash("character import", file=("a.txt", PASTED.encode("utf-16")))).text
    assert "limit" in (await table.alice.slash("character import", file=("a.txt", b" " * 2**24))).text


async def test_several_characters_in_one_paste_are_put_to_the_user(table):
    both = PASTED + "\nScout Pell Ostrander  698A75  Age 22\n1 term\nPilot-1, Mechanical-1\n"
    question = await table.referee.slash("character import", file=("two.txt", both.encode()))
    assert len(question.card.options) == 2
    await table.referee.click(await table.referee.pick(question, question.card.options[1]), "Keep as an NPC")
    assert (await table.referee.sheet("Pell Ostrander"))["skills"] == {"Pilot": 1, "Mechanical": 1}


@pytest.mark.parametrize("form", ["json", "text"])
async def test_our_own_files_come_back_without_their_rolls_and_only_when_finished(table, form):
    table.roll_freely(3)
    await table.referee.slash("campaign settings", injury=True)
    await table.alice.slash("enlist", career="Army")
    unfinished = await (await table.alice.slash("sheet", format=form)).file()
    assert not (await table.bob.slash("character import", file=("a", unfinished))).card.buttons
    await table.alice.slash("character auto", terms=2)
    original, file = await table.alice.sheet(), await (await table.alice.slash("sheet", format=form)).file()
    await table.referee.click(await table.referee.slash("character import", file=("a", file)), "Save")
    copy = await table.referee.sheet()
    for key in ("name", "age", "career", "terms", "rank", "attributes", "skills", "cash", "possessions"):
        assert copy[key] == original[key]
    assert copy["rolls"] == []
    assert f"{len(original['rolls'])} rolls" in (await table.alice.slash("campaign show")).text


async def test_the_pdf_is_one_page_with_the_history_in_any_of_three_alphabets(table):
    table.roll_freely(3)
    await table.alice.slash("character new", name="Zoë Ἀθηνᾶ Наташа")
    await table.alice.slash("character auto", career="Army")
    (page,) = PdfReader(io.BytesIO(await (await table.alice.slash("sheet", format="pdf")).file())).pages
    text = page.extract_text()
    for words in ("Zoë Ἀθηνᾶ Наташа", "CAREER HISTORY", "Term 1", "Social Standing"):
        assert words in text


@pytest.mark.parametrize("name", ["李小龍", "🎲"])
async def test_the_pdf_copes_with_letters_that_its_font_lacks(table, name):
    await table.alice.bring(name)
    (page,) = PdfReader(io.BytesIO(await (await table.alice.slash("sheet", format="pdf")).file())).pages
    assert "□" in page.extract_text()


async def test_the_pdf_copes_with_a_very_long_history(table):
    await table.alice.bring("Mara")
    for number in range(25):
        note = f"Note {number} " + "and so on " * 28
        await table.referee.slash("referee edit", character="Mara", field="Note", value=note, reason="r")
    pages = PdfReader(io.BytesIO(await (await table.alice.slash("sheet", format="pdf")).file())).pages
    assert "Note 24" in pages[-1].extract_text()


def boxes(reply):
    return {
        part["component"]["custom_id"]: part["component"].get("value", "") for part in reply.result.modal["components"]
    }


async def test_a_sound_reading_has_no_warning_and_a_form_corrects_it(table):
    await table.play("traveller")
    referee = table.referee
    preview = await referee.slash(
        "character import", file=("a.txt", b"Merchant Captain Bo Lund 779C99 Age 38 5 terms\nPilot-2")
    )
    assert "⚠️" not in preview.text
    form = await referee.click(preview, "Correct")
    typed = boxes(form) | {"skills": "Pilot-3, Admin 1"}
    faulty = await referee.submit(form, **typed | {"attributes": "Str 99"})
    assert "Str 99" in faulty.text
    form = await referee.click(faulty, "Correct")
    assert boxes(form)["skills"] == "Pilot-3, Admin 1"
    await referee.click(await referee.submit(form, **typed), "Save")
    sheet = await referee.sheet()
    assert (sheet["name"], sheet["skills"], sheet["rank_title"]) == ("Bo Lund", {"Pilot": 3, "Admin": 1}, "Captain")


async def test_without_attributes_the_form_is_the_way_forward(table):
    await table.play("traveller")
    stuck = await table.alice.slash("character import", file=("a.txt", b"Name: Bo\nSkills: Pilot-1"))
    form = await table.alice.click(stuck, "Correct")
    preview = await table.alice.submit(form, **boxes(form) | {"attributes": "789ABC"})
    assert all(words in preview.text for words in ("Bo", "789ABC", "Pilot-1", "Save this character?"))


async def test_a_sheet_with_a_thousand_large_rolls_comes_back(table):
    table.roll_freely()
    await table.referee.bring("Mara")
    for _ in range(100):
        await table.referee.slash("roll", expression="10x 100d6")
    file = await (await table.referee.slash("sheet", format="json")).file()
    assert "Save this character?" in (await table.bob.slash("character import", file=("a.json", file))).text


async def test_text_that_grows_as_it_is_tidied_is_refused(table):
    assert "limited to" in await table.alice.refused("character import", file=("a.txt", ("ﷺ|" * 9000).encode()))


async def test_a_life_story_leads_a_generated_character_and_the_pdf(table):
    told = "Now 22, they"
    shown = await table.referee.slash("npc", career="Army", terms=1)
    name = shown.text.splitlines()[0]
    assert shown.text.splitlines()[2].startswith(name)
    assert told in shown.text
    await table.referee.click(shown, "Keep as an NPC")
    file = await (await table.referee.slash("sheet", character=name, format="pdf")).file()
    assert told in " ".join(PdfReader(io.BytesIO(file)).pages[0].extract_text().split())


async def test_a_pdfs_history_accounts_for_every_year_and_the_sheet_tells_the_story(table):
    await table.play("cepheus")
    await table.adopt(
        'extends = "cepheus"\ncareers.Drifter.survive.target = 20\nsurvival_kills = false\ninjuries.rows = []\n'
        'mishaps.rows = [{ roll = "1-6", text = "Prison", lose = ["All benefits"], years = 4 }]'
    )
    table.roll_freely()
    await table.alice.slash("character auto", career="Drifter", terms=1)
    assert "less than a term as a drifter. Prison." in (await table.alice.slash("sheet")).text
    (page,) = PdfReader(io.BytesIO(await (await table.alice.slash("sheet", format="pdf")).file())).pages
    text = " ".join(page.extract_text().split())
    for words in ("All benefits of this career", "4 years, now aged 22", "2 years, now aged 24"):
        assert words in text
