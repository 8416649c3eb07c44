INSTALL = "Run: pip install ./dbt_packages/ad_effects"


def model(dbt, session):
    profile = dbt.ref("ad_effects__input_profile")
    tables = dbt.ref("ad_effects__expected_inputs")
    settings = dbt.ref("ad_effects__settings")

    # Every other Python model comes after this one, so the library is checked here alone.
    try:
        from ad_effects import __version__
        from ad_effects.quality import judge
        from ad_effects.settings import read_settings
    except ImportError as error:
        raise ImportError(f"ad_effects needs its Python library ({error}). {INSTALL}") from None
    settings = read_settings(settings)
    if settings["version"] != __version__:
        raise ImportError(
            f"The dbt package ad_effects is {settings['version']}, "
            f"but its Python library is {__version__}. {INSTALL}"
        )

    return judge(session, profile=profile, tables=tables, settings=settings)
