"""The server as a user starts it, and its page as a user handles it."""

import os
import subprocess

from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from encoders import Cell
from encoders.render.pictures.figures import CELL
from encoders.render.pictures.svg import ORIGIN_WITH_MARGINS
from tests.support import GRIDPROOF


class Server:
    def __init__(self, folder, *arguments):
        self.process = subprocess.Popen(
            [*GRIDPROOF, "serve", "--no-browser", *map(str, arguments)],
            cwd=folder,
            env=os.environ | {"XDG_STATE_HOME": str(folder / "state")},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.address = self.process.stdout.readline().strip()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        assert "Traceback" not in self.process.communicate()[1]


class Page:
    def __init__(self, browser, address, settles=True):
        self.browser = browser
        browser.get(address)
        if settles:
            self.settle()

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def words(self, selector):
        return self.find(selector).get_property("textContent")

    @property
    def text(self):
        return self.find("#text").get_property("value")

    def wait(self, condition):
        ignored = [StaleElementReferenceException]
        return WebDriverWait(self.browser, 60, 0.02, ignored).until(lambda _: condition())

    def settle(self):
        """Wait for the whole answer, and give the verdict."""
        self.wait(lambda: self.find("#verdict").get_attribute("aria-busy") == "false")
        return self.words("#verdict .words")

    def changing(self, action, *arguments):
        before = self.text
        action(*arguments)
        self.wait(lambda: self.text != before)
        return self.settle()

    def press(self, label, within="body"):
        def click():
            buttons = self.find(within).find_elements("xpath", f'.//button[normalize-space()="{label}"]')
            for button in buttons:
                if button.is_displayed():
                    button.click()
                    return True
            return False

        self.wait(click)

    def keys(self, *keys):
        ActionChains(self.browser, duration=0).send_keys(*keys).perform()

    def holding(self, modifier, *keys):
        ActionChains(self.browser, duration=0).key_down(modifier).send_keys(*keys).key_up(modifier).perform()

    def take(self, tool):
        self.find("#search").send_keys(Keys.CONTROL, "a", Keys.NULL, tool, Keys.ENTER)

    def fill(self, form, **values):
        for key, value in values.items():
            self.find(f"{form} [name={key}]").send_keys(Keys.CONTROL, "a", Keys.NULL, value)

    def drag(self, *places):
        """Each is a cell's name, or a row and a column that may have fractions."""
        box = self.browser.execute_script("return picture.getBoundingClientRect()")
        pixels = box["width"] / float(self.find("#overlay").get_dom_attribute("viewBox").split()[2]) * CELL
        actions = ActionChains(self.browser, duration=0)
        mouse = actions.w3c_actions.pointer_action
        for index, place in enumerate(places):
            row, column = Cell.parse(place)[:2] if isinstance(place, str) else place
            x, y = (pixels * (each + ORIGIN_WITH_MARGINS - 0.5) for each in (column, row))
            mouse.move_to_location(round(box["x"] + x), round(box["y"] + y))
            if index == 0:
                mouse.pointer_down()
        mouse.pointer_up()
        actions.perform()

    def draw(self, *places, number=None):
        if number is None:
            return self.changing(self.drag, *places)
        self.drag(*places)
        return self.changing(self.keys, str(number), Keys.ENTER)

    def give(self, cell, digit):
        self.drag(cell)
        return self.changing(self.keys, str(digit))

    def start_grid(self, size):
        self.find("#open").click()
        self.changing(self.press, f"{size}\N{MULTIPLICATION SIGN}{size}")

    def save(self):
        self.holding(Keys.CONTROL, "s")
        self.wait(lambda: "not saved" not in self.words("#title"))

    def ask(self, tab, label):
        self.find(f"#tab-{tab}").click()
        self.press(label, f"#{tab}")
        self.wait(lambda: self.words(f"#{tab} .reply").endswith("Close"))
        return self.words(f"#{tab} .reply")
