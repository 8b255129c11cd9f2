"""Codes, which examgen draws and prints on slips, and the passwords that staff may choose."""

import re
import secrets
import unicodedata
from threading import BoundedSemaphore

from werkzeug.security import check_password_hash, generate_password_hash

from examgen.language import ExamgenError
from examgen.ledger.site import Account

SHORTEST_PASSWORD = 10
_SIGNS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOK_ALIKES = str.maketrans("OIL", "011")
# A code has 60 random bits, so a quick hash protects it, and a class can sign in at once.
_CODE_HASH = "pbkdf2:sha256:10000"
_FEW_AT_ONCE = BoundedSemaphore(2)  # a password's hash takes 32 MB


def new_code() -> tuple[str, str]:
    """As it is printed, and its hash."""
    code = "-".join("".join(secrets.choice(_SIGNS) for _ in range(4)) for _ in range(3))
    return code, generate_password_hash(_as_drawn(code), _CODE_HASH)


def _as_drawn(typed: str) -> str:
    plain = unicodedata.normalize("NFKC", typed).upper()
    return re.sub(r"[\W_]", "", plain).translate(_LOOK_ALIKES)


def password_hash(password: str, again: str) -> str:
    if len(password) < SHORTEST_PASSWORD or len(set(password)) < 5 or password.isdigit():
        raise ExamgenError(
            "Choose a password of at least {n} characters, varied and not all digits. A few words will do.",
            "密码至少应有 {n} 个字符，不能全是数字，也不能过于单一。",
            n=SHORTEST_PASSWORD,
        )
    if password != again:
        raise ExamgenError("The two passwords differ.", "两次输入的密码不一致。")
    with _FEW_AT_ONCE:
        return generate_password_hash(password)


def is_their_code(account: Account | None, typed: str) -> bool:
    if account is None or account.has_password or not account.secret:
        return False
    return check_password_hash(account.secret, _as_drawn(typed))


def is_their_secret(account: Account | None, typed: str) -> bool:
    if account is None or not account.has_password:
        return is_their_code(account, typed)
    with _FEW_AT_ONCE:
        return check_password_hash(account.secret, typed)
