from bdlaw.model.failures import Fault, Reason
from bdlaw.query.status import read_status


def said(store):
    status = read_status(store)
    return "\n".join([*status.lines(), *status.next_commands()])


def test_an_act_whose_only_failure_is_a_file_has_no_earlier_capture(samples):
    samples.queue.want_files([9001])
    samples.queue.fail(9001, Fault(Reason.ATTACHMENT_NOT_FOUND, "HTTP 404"), retry_at=None)
    assert "For 1 of them the text is captured, and only a file has failed." in said(samples)
    assert "failures clear ACT" in said(samples)
    assert "earlier capture" not in said(samples) and "captures accept" not in said(samples)

    samples.queue.refresh([9002])
    samples.queue.fail(9002, Fault(Reason.ACT_NOT_FOUND, "HTTP 404"), retry_at=None)
    assert "The earlier capture stays readable for 1 of them." in said(samples)
