{% do ad_effects.check_settings() %}

{% set settings = {'version': '0.1.0', 'inputs': ad_effects.given_inputs()} %}
{% for name in ad_effects.setting_defaults() %}
    {% do settings.update({name: ad_effects.setting(name)}) %}
{% endfor %}

select {{ ad_effects.literal(tojson(settings, sort_keys=true)) }} as settings
