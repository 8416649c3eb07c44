{{ config(enabled=ad_effects.enabled('any')) }}

{#- Each question, with the count of users whose data bears on it. -#}
{% set creative_questions = [
    ('Do the ads bring visits?', 'shown_and_visited', 'Users with an impression and a visit'),
    ('Which creative works best?', 'second_creative_visitors', 'Visitors who saw the second most seen creative'),
    ('Does the campaign wear out?', 'repeated', 'Visitors with several impressions'),
    ('Does a creative wear out?', 'repeated_creative', 'Visitors who saw one creative again'),
    ('Does a rest restore it?', 'rested', 'Visitors who saw a creative again in a later week'),
    ('Do the ads bring conversions?', 'shown_and_converted', 'Users with an impression and a conversion'),
] %}

with
{% if ad_effects.enabled('creative') %}
    visitors as (
        select
            campaign_id,
            user_id,
            max(case when converted then 1 else 0 end) as converted
        from {{ ref('ad_effects__campaign_visits') }}
        group by campaign_id, user_id
    ),

    seen as (
        select
            visitors.campaign_id,
            visitors.user_id,
            visitors.converted,
            impressions.creative_id,
            count(*) as impressions,
            max(impressions.week_index) - min(impressions.week_index) as weeks_apart
        from visitors
        inner join {{ ref('ad_effects__campaign_impressions') }} as impressions
            on visitors.campaign_id = impressions.campaign_id and visitors.user_id = impressions.user_id
        group by visitors.campaign_id, visitors.user_id, visitors.converted, impressions.creative_id
    ),

    histories as (
        select
            campaign_id,
            converted,
            sum(impressions) as impressions,
            max(impressions) as most_of_one_creative,
            max(weeks_apart) as weeks_apart
        from seen
        group by campaign_id, user_id, converted
    ),

    creatives as (
        select
            campaign_id,
            count(*) as visitors,
            row_number() over (partition by campaign_id order by count(*) desc) as place
        from seen
        group by campaign_id, creative_id
    ),

    counts as (
        select
            campaigns.campaign_id,
            count(histories.campaign_id) as shown_and_visited,
            coalesce(max(creatives.visitors), 0) as second_creative_visitors,
            count(case when histories.impressions > 1 then 1 end) as repeated,
            count(case when histories.most_of_one_creative > 1 then 1 end) as repeated_creative,
            count(case when histories.weeks_apart > 0 then 1 end) as rested,
            count(case when histories.converted = 1 then 1 end) as shown_and_converted
        from {{ ref('ad_effects__campaigns') }} as campaigns
        left join histories on campaigns.campaign_id = histories.campaign_id
        left join creatives on campaigns.campaign_id = creatives.campaign_id and creatives.place = 2
        group by campaigns.campaign_id
    ),
{% endif %}

questions as (
    {% for question, users, words in creative_questions if ad_effects.enabled('creative') %}
        select
            'Campaign ' || campaign_id as subject,
            {{ loop.index }} as position,
            '{{ question }}' as question,
            {{ users }} as users,
            '{{ words }}' as counted
        from counts
        {% if not loop.last or ad_effects.enabled('targeting') %}union all{% endif %}
    {% endfor %}
    {% if ad_effects.enabled('targeting') %}
        select
            'Experiment ' || experiment_id as subject,
            cast(row_number() over (
                partition by experiment_id order by ad_arm, target_segment, outcome
            ) as integer) as position,
            'Does ' || ad_arm || ' lift ' || outcome || ' more in ' || target_segment || '?' as question,
            case when count(*) = 4 then min(responders) else 0 end as users,
            'Responders in the smallest of the four cells' as counted
        from {{ ref('ad_effects__did_cells') }}
        group by experiment_id, ad_arm, target_segment, outcome
    {% endif %}
)

select
    subject,
    position,
    question,
    case when users = 0 then 'No' when users < 100 then 'Only roughly' else 'Yes' end as answer,
    counted || ': ' || {{ ad_effects.as_text('users') }} || '.' as evidence
from questions
