"""The main paths in a second browser."""

import shutil

import pytest
from selenium import webdriver
from selenium.webdriver import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.neo4j_server import CACHE
from tests.tools import missing

_QUIET = {"datareporting.policy.dataSubmissionEnabled": False, "network.dns.disabled": True}


@pytest.fixture
def firefox(monkeypatch):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    driver = shutil.which(CACHE / "geckodriver" / "bin" / "geckodriver") or shutil.which("geckodriver")
    if not (program and driver):
        missing("This needs Firefox and geckodriver.")
    for name, value in {"SE_OFFLINE": "true", "SE_AVOID_STATS": "true", "no_proxy": "localhost,127.0.0.1"}.items():
        monkeypatch.setenv(name, value)
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("--headless")
    for name, value in _QUIET.items():
        options.set_preference(name, value)
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        browser.set_window_size(1400, 900)
        yield browser


def test_every_view_answers_in_firefox(firefox, project):
    def find(selector):
        return firefox.find_element("css selector", selector)

    def shows(selector, text):
        script = "return document.querySelector(arguments[0])?.textContent"
        WebDriverWait(firefox, 20, 0.05).until(lambda _: firefox.execute_script(script, selector) == text, text)

    firefox.get(project.report.as_uri())
    find("#hubs th button").click()
    shows("#hubs a", "lib/api.h")
    find("body").send_keys("/")
    find("#search").send_keys("./lib/base.h", Keys.ENTER)
    shows("#impact h3", f"Impact {len(project.rows('impact', 'base.h')) - 1}")
    find("#impact input").click()
    find("#includers li:last-child a").click()
    shows("#file h2", "lib/api.h")
    firefox.back()
    shows("#impact h3", f"Impact {len(project.rows('impact', 'base.h', '--kind', 'source'))}")

    find("nav a[href^='#matrix']").click()
    shows("nav [aria-current]", "Matrix")
    find("a.cell.closing").click()
    shows("#matrix-panel h3", "lib/ includes src/core/")
    find("nav a[href^='#graph']").click()
    shows("#graph-panel h3", "lib/ includes src/core/")
    find("nav a[href^='#symbols']").click()
    shows("nav [aria-current]", "Symbols")
    find("#symbols input").send_keys("Base", Keys.ENTER)
    shows("#derived h3", "Derived classes 2")
    find("nav a[href^='#changes']").click()
    shows("#change-list [data-kind=file] .removed a", "lib/gone.h")

    find("#theme").click()
    theme = find("html").get_attribute("data-theme")
    firefox.refresh()
    assert find("html").get_attribute("data-theme") == theme is not None
