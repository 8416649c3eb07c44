{#- Vendors' exports as mappings onto our inputs. `{Name}` stands for a column of the export. A
    column takes the first template whose columns all exist, and every filter that can apply does. -#}
{% macro presets() %}
    {% set cm360_activity = {
        'user_id': ['{User ID}'],
        'event_at': ['{Event Time}'],
        'campaign_id': [],
    } %}
    {% set ga4_event = {
        'user_id': ['{user_pseudo_id}'],
        'event_at': ['{event_timestamp}'],
        'visit_id': ['{ga_session_id}', ad_effects.ga4_session_id('{event_params}')],
        'campaign_id': [],
    } %}
    {% set snowplow_event = {'user_id': ['{network_userid}'], 'event_at': ['{derived_tstamp}']} %}
    {% set snowplow_visit = dict(snowplow_event, visit_id=['{domain_sessionid}'], campaign_id=[]) %}
    {% set snowplow_ad = '{unstruct_event_com_snowplowanalytics_snowplow_ad_impression_1}' %}
    {{ return({
        'cm360': {
            'impressions': {
                'columns': {
                    'user_id': ['{User ID}'],
                    'event_at': ['{Event Time}'],
                    'creative_id': ['{Rendering ID}'],
                    'campaign_id': ['{Campaign ID}'],
                    'impression_id': ['{Impression ID}', "concat({User ID}, '|', {Event Time}, '|', {Rendering ID})"],
                },
                'placeholder_users': ['0'],
            },
            'visits': {'columns': dict(cm360_activity, visit_id=[]), 'placeholder_users': ['0'], 'repeats_rows': true},
            'conversions': {
                'columns': dict(
                    cm360_activity,
                    conversion_id=["concat({User ID}, '|', {Event Time}, '|', {Activity ID})"],
                    value=['{Total Revenue}'],
                ),
                'placeholder_users': ['0'],
            },
            'creatives': {
                'columns': {
                    'creative_id': ['{Rendering ID}'],
                    'name': ['{Creative}'],
                    'updated_at': ['{Creative Last Modified Date}'],
                },
            },
        },
        'ga4': {
            'visits': {'columns': ga4_event},
            'conversions': {
                'columns': dict(
                    ga4_event,
                    conversion_id=["concat({user_pseudo_id}, '|', {event_timestamp}, '|', {event_name})"],
                    value=['{event_value_in_usd}'],
                ),
                'filters': ["{event_name} = 'purchase'"],
            },
        },
        'snowplow': {
            'impressions': {
                'columns': dict(
                    snowplow_event,
                    creative_id=['{banner_id}', snowplow_ad ~ '.banner_id'],
                    campaign_id=['{campaign_id}', snowplow_ad ~ '.campaign_id'],
                    impression_id=['{event_id}'],
                ),
                'filters': ["{event_name} = 'ad_impression'"],
            },
            'visits': {'columns': snowplow_visit, 'filters': ["{event_name} = 'page_view'"]},
            'conversions': {
                'columns': dict(snowplow_visit, conversion_id=['{event_id}'], value=['{tr_total}']),
                'filters': ["{event_name} = 'transaction'"],
            },
        },
        'xandr': {
            'impressions': {
                'columns': {
                    'user_id': ['{user_id_64}'],
                    'event_at': ['{date_time}'],
                    'impression_id': ['{auction_id_64}'],
                },
                'filters': ["{event_type} = 'imp'", 'coalesce(cast({is_control} as integer), 0) = 0'],
                'placeholder_users': ['0', '-1'],
            },
        },
    }) }}
{% endmacro %}


{% macro preset(input) %}
    {{ return(ad_effects.presets().get(ad_effects.setting('presets').get(input), {}).get(input, {})) }}
{% endmacro %}


{#- The templates whose columns are all among `names`, as SQL. -#}
{% macro fill_templates(input, templates, names) %}
    {% set filled = [] %}
    {% for template in templates %}
        {% set pieces = [] %}
        {% for piece in modules.re.split('[{}]', template) %}
            {% do pieces.append(ad_effects.find_column(input, piece, names) if loop.index is even else piece) %}
        {% endfor %}
        {% if none not in pieces %}
            {% do filled.append('(' ~ pieces | join ~ ')') %}
        {% endif %}
    {% endfor %}
    {{ return(filled) }}
{% endmacro %}
