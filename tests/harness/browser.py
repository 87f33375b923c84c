"""The system's Chromium, driven by Playwright."""

import shutil
from contextlib import asynccontextmanager

import pytest

PHONE_WIDTH = 390
CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "google-chrome"])), None)


@asynccontextmanager
async def chromium():
    """A browser. The test is skipped on a machine that has none."""
    api = pytest.importorskip("playwright.async_api")
    if CHROMIUM is None:
        pytest.skip("Chromium is not installed")
    async with api.async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM)
        try:
            yield browser
        finally:
            await browser.close()
