"""The drawings, typefaces and surfaces that generated pictures are made of."""
