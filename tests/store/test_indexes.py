"""SQLite looks rows up by index, and does not read all of a server's to find a few."""

import pytest


@pytest.mark.parametrize(
    ("table", "condition", "index"),
    [
        ("characters", "name_key IN ('tarn')", "characters_name_key"),
        ("items", "holder_id IN (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11)", "items_holder_id"),
        ("fights", "channel_id = 1 AND ended = 0 ORDER BY id DESC", "fights_channel_id_ended"),
        ("fighters", "fight_id IN (1)", "fighters_fight_id"),
        ("journal", "channel_id = 1 ORDER BY id DESC", "journal_channel_id_id"),
        ("offers", "character_id IN (1, 2) AND state IN ('open')", "offers_character_id_state"),
        ("offers", "entry_id IN (1, 2) AND state IN ('open')", "offers_entry_id"),
        ("transfers", "entry_id >= 1 ORDER BY entry_id, id", "transfers_entry_id"),
    ],
)
async def test_a_search_within_a_server_uses_its_index(engine, table, condition, index):
    sql = f"EXPLAIN QUERY PLAN SELECT * FROM {table} WHERE server_id = 1 AND {condition}"
    async with engine.reading() as connection:
        [(*_, step)] = await connection.fetch(sql)
    assert f"USING INDEX {index} " in step
