select
    user_id as cookie,
    event_at as served_at,
    lower(creative_id) as banner
from {{ source('site', 'impressions') }}
