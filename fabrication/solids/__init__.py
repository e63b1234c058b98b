"""Writers of STEP files and meshes. Only this package imports CadQuery."""
