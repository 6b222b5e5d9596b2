"""Every kind of question, by the name that stored data gives it."""

from lincore.book.questions._choice import MultipleChoice
from lincore.book.questions._coding import Exercise
from lincore.book.questions._numeric import Numeric
from lincore.book.questions._question import Question
from lincore.book.questions._written import Written

KINDS: dict[str, type[Question]] = {
    question.kind: question for question in (Numeric, MultipleChoice, Exercise, Written)
}
