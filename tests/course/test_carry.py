"""An exam's `carry` on served homework, where each part is checked on its own."""

from tests.course.test_sitting import FIXED


def test_a_carried_answer_keeps_its_share_and_no_more_once_the_slip_is_mended(campus):
    exam = FIXED.replace("[0.9, 0.1]", "[0.6, 0.4]").replace("[0.2, 0.4]", "[0.3, 0.1]")
    ann = campus.ann.start(campus.assign(exam="carry = 0.75\n" + exam))
    ann.check("1a", "0.24")
    assert "75% of the marks" in ann.check("1b", "(0.75, 0.167)")
    ann.check("1a", "0.22")
    ann.hand_in()
    assert ann.row.scores[:2] == [2, 6 * 0.75]
