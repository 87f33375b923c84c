"""All SQL: the engines, migrations, records, journal and ledger."""
