import pytest

from bdlaw.model.passage import Table
from bdlaw.render.tables_in_text import blocks_of
from tests.support.acts import all_pages, parse_pages


def shape(table):
    return [[(cell.text, cell.rowspan, cell.colspan) for cell in row] for row in table.rows]


def sections_with_tables():
    acts = (parse_pages(*pages) for pages in all_pages())
    return [section for act in acts for section in act.sections if section.tables]


@pytest.mark.parametrize("change", [str, lambda text: f"New words.\n{text}".replace("1", "seven")])
def test_a_reworded_text_keeps_the_shape_of_its_table_and_every_word(change):
    sections = sections_with_tables()
    assert len(sections) > 1
    for section in sections:
        text = change(section.text)
        blocks = list(blocks_of(text, section))
        assert " ".join(text[each.offset : each.end] for each in blocks).split() == text.split()
        table = next(each for each in blocks if isinstance(each, Table))
        spans = [[cell[1:] for cell in row] for row in shape(section.tables[0])]
        assert [[cell[1:] for cell in row] for row in shape(table)] == spans


def test_a_table_that_no_capture_has_is_cut_at_its_tabs():
    lead, table = blocks_of("Fares:\nGoat\t2\nCow\t\t5", None)
    assert lead.length == len("Fares:")
    assert [[cell.text for cell in row] for row in table.rows] == [["Goat", "2"], ["Cow", "", "5"]]
