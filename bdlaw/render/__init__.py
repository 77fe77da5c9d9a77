"""An act as Markdown, nodes, chunks, HTML and Akoma Ntoso: no I/O."""
