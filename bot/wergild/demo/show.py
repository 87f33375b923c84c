"""The two ways to see the practice table: on a page, or printed."""

import webbrowser
from threading import Thread

from wergild.demo.practice import practice_page, practice_table
from wergild.demo.story import Write, play


async def serve_page(write: Write, port: int | None, *, browser: bool) -> None:
    async with practice_table() as table, practice_page(table, port) as page:
        write(f"The practice table is at {page.url}\nPress Ctrl+C to stop.")
        if browser:
            # Some browsers return only when they are closed, which must not hold up the table.
            Thread(target=webbrowser.open, args=[page.url], daemon=True).start()
        await table.stage.keep_time(page)


async def print_game(write: Write) -> None:
    async with practice_table() as table:
        await play(table, write)
