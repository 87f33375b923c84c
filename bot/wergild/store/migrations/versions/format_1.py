"""The first format."""

from typing import Any

from alembic import op
from sqlalchemy import BigInteger, Boolean, CheckConstraint, Column, Text, text

revision = "1"
down_revision = None

_TYPES = {"int": BigInteger, "text": Text, "bool": Boolean}


def _table(table: str, /, *constraints: CheckConstraint, **columns: str) -> None:
    """A table keyed by server and id. A column's type ends in ? if it may be null."""
    declared: list[Column[Any]] = [
        Column("server_id", BigInteger, primary_key=True, autoincrement=False),
        Column("id", BigInteger, primary_key=True, autoincrement=False),
    ]
    declared += [
        Column(name, _TYPES[kind.rstrip("?")], nullable=kind.endswith("?"))
        for name, kind in columns.items()
    ]
    op.create_table(table, *declared, *constraints, sqlite_with_rowid=False)


def _index(table: str, *columns: str, unique: bool = False) -> None:
    op.create_index("_".join((table, *columns)), table, ["server_id", *columns], unique=unique)


def upgrade() -> None:
    op.create_table("notes", Column("name", Text, primary_key=True), Column("value", Text))
    _game()
    _fights()
    _schedules()
    _journal()
    _ledger()


def _game() -> None:
    _table(
        "servers",
        gm_role_id="int?",
        approval="bool",
        house="text",
        calendar_seconds="int",
        last_entry="int",
        last_id="int",
        unposted="text",
        homebrew="int?",
    )
    _table("presence", application_id="int", left_at="int?")
    _table("overlays", text="text")
    _table("seats", character_id="int?")
    _table(
        "characters",
        name="text",
        name_key="text",
        sheet="text",
        body="text",
        effects="text",
        ticks="text",
        prone="bool",
        strained="int",
        stance="text",
        npc="bool",
        revealed="bool",
        retired="bool",
        absent="bool",
        owner_id="int?",
    )
    _index("characters", "name_key")
    _table(
        "items",
        CheckConstraint("quantity > 0"),
        holder_id="int",
        name="text",
        quantity="int",
        place="text",
        cost_sb="int",
        weapon="text?",
        grade="text?",
        points_hundredths="int",
        original_hundredths="int",
        value_sb="text",
        repair_times="text?",
        broken="bool",
        demon_con="int?",
        coating="text?",
        armour="text?",
        fitted_to="int?",
        dose="text?",
        antidote="bool",
        remedy="text?",
        special="text?",
        charges="int",
    )
    _index("items", "holder_id")
    _table("stock", CheckConstraint("remaining >= 0"), ware="text", remaining="int?")
    _table("adventurers", rewarded_by="int", checks="text")
    _table("loot_tables", name="text", text="text", results="text")


def _fights() -> None:
    _table(
        "fights",
        channel_id="int",
        round="int",
        turn_id="int?",
        hard="bool",
        ended="bool",
        remains="text",
        heroes="text",
    )
    _index("fights", "channel_id", "ended")
    _table(
        "fighters",
        fight_id="int",
        side="text",
        joined="int",
        copy="bool",
        acted="bool",
        drew="bool",
        tally="text",
        arm_key="text?",
        target_id="int?",
    )
    _index("fighters", "fight_id")
    _table(
        "boards", channel_id="int", step="int", message_id="int?", shown_step="int?", called="text"
    )


def _schedules() -> None:
    _table(
        "schedules",
        dues="text",
        timing="text",
        party="bool",
        account_ids="text",
        each="bool",
        wages="bool",
        channel_id="int",
        made_by="int",
        due="int?",
        period="int",
        state="text",
        arrears="text",
        wake_at="int?",
    )
    op.create_index("schedules_wake_at", "schedules", ["wake_at"])


def _journal() -> None:
    _table(
        "journal",
        key="text",
        action="text",
        user_id="int",
        channel_id="int",
        at="int",
        events="text",
        changes="text",
        d100s="text",
        secret="bool",
        undoable="bool",
        cause_id="int?",
        undone_by="int?",
        message_id="int?",
        unrevealed_ids="text",
        sealed="bool",
    )
    unpruned = text("changes <> '[]'")
    op.create_index(
        "journal_unpruned", "journal", ["at"], sqlite_where=unpruned, postgresql_where=unpruned
    )
    _index("journal", "key", unique=True)
    _index("journal", "channel_id", "id")
    op.create_table(
        "mentions",
        Column("server_id", BigInteger, primary_key=True),
        Column("character_id", BigInteger, primary_key=True),
        Column("entry_id", BigInteger, primary_key=True),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "faces",
        Column("server_id", BigInteger, primary_key=True),
        Column("face", BigInteger, primary_key=True),
        Column("rolled", BigInteger, nullable=False),
        Column("shown", BigInteger, nullable=False),
        sqlite_with_rowid=False,
    )
    _table(
        "offers",
        kind="text",
        terms="text",
        user_id="int",
        channel_id="int",
        at="int",
        state="text",
        character_id="int?",
        entry_id="int?",
        shown_by="int?",
    )
    _index("offers", "character_id", "state")
    _index("offers", "entry_id")
    op.create_index("offers_at", "offers", ["at"])
    _table("outbox", kind="text", channel_id="int", subject_id="int", at="int")


def _ledger() -> None:
    _table(
        "wallets", CheckConstraint("balance_sb BETWEEN 0 AND 1000000000000000"), balance_sb="int"
    )
    _table(
        "transfers",
        CheckConstraint("amount_sb > 0 AND payer_id <> payee_id"),
        entry_id="int",
        payer_id="int",
        payee_id="int",
        amount_sb="int",
        treasure="bool",
    )
    _index("transfers", "entry_id")
    _index("transfers", "payee_id", "entry_id")
    if op.get_context().dialect.name == "sqlite":
        refuse = "BEGIN SELECT RAISE(ABORT, 'a transfer is never changed'); END"
    else:
        op.execute(
            "CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS "
            "$$ BEGIN RAISE EXCEPTION 'a transfer is never changed'; END $$"
        )
        refuse = "EXECUTE FUNCTION refuse_change()"
    op.execute(f"CREATE TRIGGER immutable BEFORE UPDATE ON transfers FOR EACH ROW {refuse}")
