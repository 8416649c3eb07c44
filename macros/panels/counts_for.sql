{#- A row with no campaign counts for every campaign, and every row counts for the campaign `all`. -#}
{% macro counts_for(row_campaign_id, campaign_id) -%}
    ({{ row_campaign_id }} is null or {{ row_campaign_id }} = {{ campaign_id }} or {{ campaign_id }} = 'all')
{%- endmacro %}
