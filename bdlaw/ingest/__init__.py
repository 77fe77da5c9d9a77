"""Writing acts: capture, import, attachments, reparse and verify."""
