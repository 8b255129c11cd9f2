import pytest

from examgen.practice import own_numbers
from examgen.questions.bank import open_bank
from examgen.sheets.plan import first_problem

BANK = open_bank()


@pytest.mark.parametrize("id", [id for id in BANK.ids if not BANK.is_pool(id)])
def test_the_solve_form_reads_back_its_own_examples(student, id):
    question = BANK[id]
    for level in question.levels:
        texts = own_numbers.example_texts(question, level)
        assert (
            own_numbers.own_problem(question, texts).given
            == first_problem(question, "example", level).given
        )
    assert 'class="answer"' in student.client.post(f"/solve?question={id}", data=texts).text


def test_the_solve_form_names_a_senseless_given(student):
    page = student.client.post("/solve", data={"priors": "0.5 0.6", "likelihoods": "1，1"}).text
    assert "sum to 1.1" in page
    assert "0.5 0.6</textarea>" in page
