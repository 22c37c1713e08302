"""Settings for the JupyterLab that the `gin-widget` command opens. Jupyter runs this file."""

from gin_widget.cli.launch import shipped_notebooks
from gin_widget.cli.opener import OPENER, opener_settings

config = get_config()  # type: ignore[name-defined]  # noqa: F821 (Jupyter provides it)
config.LabApp.extra_labextensions_path.append(str(OPENER.parent))
config.ServerApp.tornado_settings.update({"page_config_data": opener_settings(shipped_notebooks())})
