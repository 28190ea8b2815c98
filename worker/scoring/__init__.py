"""Values to sentence scores, reasons, the document profile and its level."""
