def verdicts(corpus, text):
    return [(c.status, c.act_id, c.provision) for c in corpus.check_citations(text)]


def provisions(corpus, text):
    """Without the laws that are only named."""
    return [verdict for verdict in verdicts(corpus, text) if verdict[2]]
