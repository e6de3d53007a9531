"""Joins the operator's parts to a running kiosk: its news to the log, and orders to the kiosk."""

from app.display.view import DisplayEvent, Pointing
from app.folders import user_folders
from app.kiosk import news
from app.kiosk.state import Kiosk
from app.operator.counter import EXTENSION_SECONDS, Counter, Order
from app.operator.lookout import Lookout
from app.operator.panels import Controls, PinPad
from app.operator.pin import Pin
from app.operator.supervisor import Heartbeat, is_supervised
from app.operator.sweeper import Sweeper
from app.operator.visit_log import Incident, VisitLog
from app.operator.web_page import WebPage
from app.operator.web_server import WebServer, page_address
from app.terminal import warn
from assets.wording import Messages
from input.desk import KeyEvent

OPERATOR_KEY = "f10"
HOLD_SECONDS = 3.0  # of a finger or the mouse in the top left corner
PAD_SECONDS = 30.0  # that the PIN pad stays up, whatever is pressed
UNLOCKED_SECONDS = 60.0  # that the controls stay up with nothing pressed
LONGEST_BAKE = 600.0  # s, after which the worker counts as hung although frames are drawn
_CORNER = 0.12  # of the picture's sides
_CLOSING = frozenset({Order.END, Order.RECALIBRATE, Order.QUIT})  # orders that take the panel away


class Attendant:
    def __init__(self, kiosk: Kiosk) -> None:
        self._kiosk, self._shell = kiosk, kiosk.shell
        self._say = Messages(kiosk.config.language)  # whichever a visitor has chosen
        self._log, self._pin, self.counter = VisitLog(user_folders().data, warn), Pin(), Counter()
        self._lookout = Lookout(kiosk, self._log, self.counter, self._say)
        self._heartbeat, self._sweeper = Heartbeat(), Sweeper(kiosk)
        self._server: WebServer | None = None
        self.address = ""  # of the phone page
        self._in_corner = self._drawn = False
        self._held_at: float | None = None
        self._covered_until = self._unhurried_at = 0.0
        if kiosk.config.operator.page:
            self._serve(kiosk.config.operator.address, kiosk.config.operator.port)
        if self._shell.display.live and not self._pin.identity:
            warn("No PIN is set, so nobody can open the operator's controls. Use kiosk --set-pin.")
        kiosk.listeners.append(self._hear)
        kiosk.each_frame.append(self._frame)
        kiosk.interceptors.append(self._intercept)

    def close(self) -> None:
        self._kiosk.quit()  # so that a visit's end is logged
        if self._server:
            self._server.close()
        self._log.close()

    @property
    def _cover(self) -> PinPad | Controls | None:
        """The kiosk has covers of its own too."""
        cover = self._kiosk.covered_by
        return cover if isinstance(cover, PinPad | Controls) else None

    def _serve(self, address: str, port: int) -> None:
        try:
            self._server = WebServer(
                address, port, WebPage(self.counter, self._pin, self._say).answer
            )
        except OSError as error:
            warn(
                f"There is no operator's page: {address}, port {port}: {error.strerror}. "
                "Change the address or the port under [operator]."
            )
        else:
            self.address = page_address(address, self._server.port)
            warn(f"The operator's page is at {self.address}")

    def _frame(self) -> None:
        shell, kiosk, now = self._shell, self._kiosk, self._shell.clock.now()
        if not shell.baking:
            self._unhurried_at = now
        well, self._drawn = self._drawn and now - self._unhurried_at < LONGEST_BAKE, True
        if well and not self._heartbeat.beat():
            kiosk.quit()
        for order in self.counter.take_orders():
            self._carry_out(order)
        self._lookout.update()
        self._sweeper.update()
        if self._held_at is not None and now - self._held_at >= HOLD_SECONDS:
            self._ask_pin()
        if self._cover and now >= self._covered_until:
            self._uncover()
        if isinstance(cover := self._cover, Controls):
            cover.tell(self.counter.overview)

    def _intercept(self, event: DisplayEvent) -> bool:
        cover, now = self._cover, self._shell.clock.now()
        if event == KeyEvent(OPERATOR_KEY, True):
            self._uncover() if cover else self._ask_pin()
            return True
        if isinstance(event, Pointing):
            self._in_corner = self._is_corner(event)
        if event == KeyEvent("mouse1", True) and self._in_corner and not cover:
            self._held_at = now
            return self._kiosk.visit is None  # It is no request for a visit.
        if event == KeyEvent("mouse1", False) or not self._in_corner:
            self._held_at = None
        if isinstance(cover, Controls) and isinstance(event, KeyEvent):
            self._covered_until = now + UNLOCKED_SECONDS
        return False

    def _is_corner(self, ray: Pointing) -> bool:
        camera = self._shell.display.camera
        x, y, z = camera.get_quat().conjugate().xform(ray.direction)
        width, height = camera.node().get_lens().get_film_size() * y
        return bool(y > 0 and min(-x / width, z / height) > 0.5 - _CORNER)

    def _ask_pin(self) -> None:
        self._held_at, self._in_corner = None, False
        self._covered_until = self._shell.clock.now() + PAD_SECONDS
        self._kiosk.cover(PinPad(self._shell, self._say, self._pin, self._admit, self._uncover))

    def _admit(self) -> None:
        self._covered_until = self._shell.clock.now() + UNLOCKED_SECONDS
        self._kiosk.cover(
            Controls(
                *(self._shell, self._say, self.counter.overview, self.address),
                *(self.counter.order, self._uncover),
            )
        )

    def _uncover(self) -> None:
        if self._cover:
            self._kiosk.cover(None)

    def _carry_out(self, order: Order) -> None:
        kiosk = self._kiosk
        self._log.note(Incident.OPERATOR, order)
        if order is Order.QUIT:
            self._heartbeat.farewell()
        if order in _CLOSING:
            self._uncover()
        {
            Order.EXTEND: lambda: kiosk.extend(EXTENSION_SECONDS),
            Order.END: kiosk.end_visit,
            Order.ANSWER: kiosk.answer_help,
            Order.RECALIBRATE: kiosk.recalibrate,
            Order.CLEAR: kiosk.clear_scores,
            Order.QUIT: kiosk.quit,
        }[order]()
        self._lookout.refresh()

    def _hear(self, item: news.News) -> None:
        log = self._log
        match item:
            case news.VisitBegan():
                log.begin(item.input)
            case news.VisitEnded():
                log.end(item.seconds, item.ending)
            case news.GameEnded():
                log.played(item.game, item.mode, item.seconds, item.outcome, item.score)
                if is_supervised():
                    warn(f"A game of {item.game} has ended with {item.score} points.")
            case news.DeviceFailed():
                log.note(Incident.DEVICE_FAULT, item.message)
            case news.DeviceBack():
                log.note(Incident.DEVICE_BACK, f"After {item.seconds:.0f} s.")
            case news.Threw():
                log.note(Incident.GAME_ERROR, f"{item.where}: {item.message}")
            case news.HelpCalled():
                log.note(Incident.HELP)
        self._lookout.refresh()
