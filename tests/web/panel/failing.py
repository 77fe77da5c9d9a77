from bdlaw.model.failures import Fault, Strategy


def fail(store, act_id, reason):
    """Leave the store as a crawl does when an act has used up its retries."""
    fault = Fault(reason, "invented for a test")
    store.queue.add({act_id: None})
    store.audit.attempt(act_id, fault, Strategy.STANDARD)
    store.queue.fail(act_id, fault, retry_at=None)
