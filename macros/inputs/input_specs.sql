{#- Every input: its columns by kind, the inputs it cannot go without, and whether the demo has a
    seed for it. Kinds: text (ids too), time, number, boolean. -#}
{% macro input_specs() %}
    {{ return({
        'impressions': {
            'required': {'user_id': 'text', 'event_at': 'time', 'creative_id': 'text'},
            'optional': {'campaign_id': 'text', 'impression_id': 'text', 'cost': 'number'},
            'needs': ['visits'],
            'demo': true,
        },
        'visits': {
            'required': {'user_id': 'text', 'event_at': 'time'},
            'optional': {'visit_id': 'text', 'campaign_id': 'text'},
            'needs': ['impressions'],
            'demo': true,
        },
        'conversions': {
            'required': {'user_id': 'text', 'event_at': 'time'},
            'optional': {'visit_id': 'text', 'campaign_id': 'text', 'conversion_id': 'text', 'value': 'number'},
            'needs': ['impressions', 'visits'],
            'may_be_empty': true,
            'demo': true,
        },
        'creatives': {
            'required': {'creative_id': 'text'},
            'optional': {
                'campaign_id': 'text', 'name': 'text', 'is_active': 'boolean',
                'cpm': 'number', 'max_share': 'number', 'updated_at': 'time',
            },
            'needs': ['impressions', 'visits'],
            'demo': true,
        },
        'users': {
            'required': {'user_id': 'text'},
            'optional': {'campaign_id': 'text'},
            'needs': ['impressions', 'visits'],
            'demo': false,
        },
        'id_map': {
            'required': {'site_user_id': 'text', 'user_id': 'text'},
            'optional': {},
            'needs': ['impressions', 'visits'],
            'demo': false,
        },
        'scenarios': {
            'required': {'history': 'text'},
            'optional': {'scenario_id': 'text', 'campaign_id': 'text'},
            'needs': ['impressions', 'visits'],
            'may_be_empty': true,
            'demo': true,
        },
        'experiments': {
            'required': {
                'experiment_id': 'text', 'ad_arm': 'text', 'control_arm': 'text', 'target_segment': 'text',
            },
            'optional': {
                'design': 'text', 'control_segment': 'text', 'ad_share': 'number', 'window_minutes': 'number',
                'cpm': 'number', 'targeted_cpm': 'number', 'brand_outcome': 'text', 'category_outcome': 'text',
            },
            'needs': [],
            'demo': true,
        },
        'exposures': {
            'required': {'experiment_id': 'text', 'user_id': 'text', 'arm': 'text'},
            'optional': {'event_at': 'time', 'clicked': 'boolean', 'impressions': 'number'},
            'needs': ['experiments', 'segments'],
            'demo': true,
        },
        'segments': {
            'required': {'user_id': 'text', 'segment': 'text'},
            'optional': {'valid_from': 'time', 'valid_to': 'time'},
            'needs': ['experiments', 'exposures'],
            'demo': true,
        },
        'outcomes': {
            'required': {'user_id': 'text', 'outcome': 'text'},
            'optional': {'event_at': 'time', 'experiment_id': 'text', 'value': 'number'},
            'needs': ['experiments', 'exposures'],
            'demo': true,
        },
        'cell_counts': {
            'required': {
                'experiment_id': 'text', 'arm': 'text', 'target_segment': 'text', 'is_targeted': 'boolean',
                'outcome': 'text', 'users': 'number', 'responders': 'number',
            },
            'optional': {'impressions': 'number'},
            'needs': ['experiments'],
            'demo': true,
        },
    }) }}
{% endmacro %}


{% macro event_logs() %}
    {{ return(['impressions', 'visits', 'conversions']) }}
{% endmacro %}
