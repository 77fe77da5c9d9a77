"""A floor under the ranking by meaning, on the acts that the tuning questions are about."""

import shutil

import bdlaw
from bdlaw.ingest.embedding import embed
from bdlaw.store.folder import Store
from benchmarks.questions import FORMS, rank_of, weakness_without_a_law, written_questions

FLOORS = {"en": 0.75, "bn": 0.75, "roman": 0.62}


def test_most_lay_questions_are_answered_and_others_are_weak(real, model_folder, tmp_path):
    questions = {form: list(written_questions("lay_questions.txt", form)) for form in FORMS}
    wanted = {act_id for _, answers in questions["en"] for act_id, _ in answers}
    store = Store(shutil.copytree(real / "both", tmp_path / "data"))
    store.queue.remove(set(store.captures.act_ids()) - wanted)
    embed(store, str(model_folder))
    with bdlaw.open(store.folder) as corpus:
        for form, floor in FLOORS.items():
            answered = []
            for question, answers in questions[form]:
                found = corpus.findings(question)
                if rank_of(answers, [(hit.act_id, hit.key) for hit in found.hits]):
                    answered.append(found)
            assert len(answered) >= floor * len(questions[form]), form
            assert sum(found.is_weak for found in answered) <= 0.1 * len(answered), form
        assert not corpus.findings("estoppel").is_weak
        were_weak = weakness_without_a_law(corpus, held_out=False)
    assert sum(were_weak) >= 0.75 * len(were_weak)
